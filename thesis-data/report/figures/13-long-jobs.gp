# `gnuplot 13-long-jobs.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '13-long-jobs.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.24in
set output '13-long-jobs.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'long sum' at graph 0.015, first 1.15 front
set label 'circuit, 16 inputs' at graph 0.015, first 4.35 front
set label 'circuit, 23 inputs' at graph 0.015, first 7.55 front
set ytics ('GPU' 2.2, \
  'CPU' 3.2, \
  'GPU' 5.4, \
  'CPU' 6.4, \
  'GPU' 8.6, \
  'CPU' 9.6)
set ytics scale 0
set yrange [10.4:0.3]
set logscale x
set xrange [452.662:8.59454e+12]
set xtics ('100 ns' 100, \
  '10 µs' 10000, \
  '1 ms' 1e+06, \
  '100 ms' 1e+08, \
  '10 s' 1e+10, \
  '1,000 s' 1e+12)
set xlabel 'Time per round, logarithmic'
set arrow from graph 0, first 2.2 to first 3.01192e+07,2.2 nohead dashtype 3 linecolor 'gray50'
set label '30.1 ms' at first 3.01879e+07,2.2 offset 0.9,0 front
set arrow from graph 0, first 3.2 to first 1.93117e+09,3.2 nohead dashtype 3 linecolor 'gray50'
set label '2.05 s' at first 2.41672e+09,3.2 offset 0.9,0 front
set arrow from graph 0, first 5.4 to first 2412.66,5.4 nohead dashtype 3 linecolor 'gray50'
set label '2,444 ns' at first 2450.3,5.4 offset 0.9,0 front
set arrow from graph 0, first 6.4 to first 8358.4,6.4 nohead dashtype 3 linecolor 'gray50'
set label '9,418 ns' at first 10355,6.4 offset 0.9,0 front
set arrow from graph 0, first 8.6 to first 33597.1,8.6 nohead dashtype 3 linecolor 'gray50'
set label '33.6 µs' at first 33713.7,8.6 offset 0.9,0 front
set arrow from graph 0, first 9.6 to first 1.20874e+06,9.6 nohead dashtype 3 linecolor 'gray50'
set label '1.26 ms' at first 1.38712e+06,9.6 offset 0.9,0 front
plot data index 0 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 0 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 1 with points linecolor rgb '#D55E00' pointtype 11 notitle, \
  data index 1 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 2 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 2 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 3 with points linecolor rgb '#D55E00' pointtype 11 notitle, \
  data index 3 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 4 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 4 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 5 with points linecolor rgb '#D55E00' pointtype 11 notitle, \
  data index 5 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,322 background 'white' linewidth 1.4
set output '13-long-jobs.svg'
set pointsize 0.9
replot

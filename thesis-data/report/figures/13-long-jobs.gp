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
set xrange [478.933:5.98856e+12]
set xtics ('100 ns' 100, \
  '10 µs' 10000, \
  '1 ms' 1e+06, \
  '100 ms' 1e+08, \
  '10 s' 1e+10, \
  '1,000 s' 1e+12)
set xlabel 'Time per round, logarithmic'
set arrow from graph 0, first 2.2 to first 2.33497e+07,2.2 nohead dashtype 3 linecolor 'gray50'
set label '23.4 ms' at first 2.34196e+07,2.2 offset 0.9,0 front
set arrow from graph 0, first 3.2 to first 1.86509e+09,3.2 nohead dashtype 3 linecolor 'gray50'
set label '1.90 s' at first 1.94999e+09,3.2 offset 0.9,0 front
set arrow from graph 0, first 5.4 to first 2496.2,5.4 nohead dashtype 3 linecolor 'gray50'
set label '2,516 ns' at first 2535.53,5.4 offset 0.9,0 front
set arrow from graph 0, first 6.4 to first 7375.84,6.4 nohead dashtype 3 linecolor 'gray50'
set label '7,606 ns' at first 8396.07,6.4 offset 0.9,0 front
set arrow from graph 0, first 8.6 to first 25127.2,8.6 nohead dashtype 3 linecolor 'gray50'
set label '25.2 µs' at first 25223.7,8.6 offset 0.9,0 front
set arrow from graph 0, first 9.6 to first 996338,9.6 nohead dashtype 3 linecolor 'gray50'
set label '1.13 ms' at first 1.17607e+06,9.6 offset 0.9,0 front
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

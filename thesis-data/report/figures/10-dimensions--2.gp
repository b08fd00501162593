# `gnuplot 10-dimensions--2.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '10-dimensions--2.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.72in
set output '10-dimensions--2.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label '1-D: 10000' at graph 0.015, first 1.15 front
set label '2-D: 100x100' at graph 0.015, first 5.35 front
set label '3-D: 25x20x20' at graph 0.015, first 9.55 front
set ytics ('shuffle' 2.2, \
  'shared' 3.2, \
  'global' 4.2, \
  'shuffle' 6.4, \
  'shared' 7.4, \
  'global' 8.4, \
  'shuffle' 10.6, \
  'shared' 11.6, \
  'global' 12.6)
set ytics scale 0
set yrange [13.4:0.3]
set logscale x
set xrange [33677.7:5.09023e+08]
set xtics ('10 µs' 10000, \
  '100 µs' 100000, \
  '1 ms' 1e+06, \
  '10 ms' 1e+07, \
  '100 ms' 1e+08)
set xlabel 'Time per round, logarithmic'
set arrow from graph 0, first 2.2 to first 1.45176e+07,2.2 nohead dashtype 3 linecolor 'gray50'
set label '14.8 ms' at first 1.49729e+07,2.2 offset 0.9,0 front
set arrow from graph 0, first 3.2 to first 1.28891e+07,3.2 nohead dashtype 3 linecolor 'gray50'
set label '13.2 ms' at first 1.32879e+07,3.2 offset 0.9,0 front
set arrow from graph 0, first 4.2 to first 1.95652e+07,4.2 nohead dashtype 3 linecolor 'gray50'
set label '19.7 ms' at first 1.98459e+07,4.2 offset 0.9,0 front
set arrow from graph 0, first 6.4 to first 255596,6.4 nohead dashtype 3 linecolor 'gray50'
set label '258 µs' at first 258527,6.4 offset 0.9,0 front
set arrow from graph 0, first 7.4 to first 260387,7.4 nohead dashtype 3 linecolor 'gray50'
set label '261 µs' at first 263505,7.4 offset 0.9,0 front
set arrow from graph 0, first 8.4 to first 379019,8.4 nohead dashtype 3 linecolor 'gray50'
set label '381 µs' at first 380800,8.4 offset 0.9,0 front
set arrow from graph 0, first 10.6 to first 85132.6,10.6 nohead dashtype 3 linecolor 'gray50'
set label '85.7 µs' at first 86334.1,10.6 offset 0.9,0 front
set arrow from graph 0, first 11.6 to first 84592,11.6 nohead dashtype 3 linecolor 'gray50'
set label '84.9 µs' at first 85750.8,11.6 offset 0.9,0 front
set arrow from graph 0, first 12.6 to first 118785,12.6 nohead dashtype 3 linecolor 'gray50'
set label '119 µs' at first 119290,12.6 offset 0.9,0 front
plot data index 0 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 0 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 1 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 1 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 2 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 2 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 3 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 3 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 4 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 4 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 5 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 5 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 6 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 6 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 7 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 7 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 8 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 8 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,391 background 'white' linewidth 1.4
set output '10-dimensions--2.svg'
set pointsize 0.9
replot

# `gnuplot 12-scatter.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '12-scatter.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.68in
set output '12-scatter.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label '100x100' at graph 0.015, first 1.15 front
set label '1024x1024' at graph 0.015, first 7.35 front
set ytics ('shared' 2.2, \
  'global' 3.2, \
  'scatter' 4.2, \
  'shared, 2x2 per thread' 5.2, \
  'global, 2x2 per thread' 6.2, \
  'shared' 8.4, \
  'global' 9.4, \
  'scatter' 10.4, \
  'shared, 2x2 per thread' 11.4, \
  'global, 2x2 per thread' 12.4)
set ytics scale 0
set yrange [13.2:0.3]
set logscale x
set xrange [765.56:933638]
set xtics ('100 ns' 100, \
  '1 µs' 1000, \
  '10 µs' 10000, \
  '100 µs' 100000)
set xlabel 'Time per round, logarithmic'
set arrow from graph 0, first 2.2 to first 2277.39,2.2 nohead dashtype 3 linecolor 'gray50'
set label '2,293 ns' at first 2302.42,2.2 offset 0.9,0 front
set arrow from graph 0, first 3.2 to first 1680.36,3.2 nohead dashtype 3 linecolor 'gray50'
set label '1,705 ns' at first 1729.7,3.2 offset 0.9,0 front
set arrow from graph 0, first 4.2 to first 2861.18,4.2 nohead dashtype 3 linecolor 'gray50'
set label '3,026 ns' at first 3131.67,4.2 offset 0.9,0 front
set arrow from graph 0, first 5.2 to first 2159.18,5.2 nohead dashtype 3 linecolor 'gray50'
set label '2,164 ns' at first 2170.8,5.2 offset 0.9,0 front
set arrow from graph 0, first 6.2 to first 1932.95,6.2 nohead dashtype 3 linecolor 'gray50'
set label '1,945 ns' at first 1948.76,6.2 offset 0.9,0 front
set arrow from graph 0, first 8.4 to first 33662.4,8.4 nohead dashtype 3 linecolor 'gray50'
set label '33.7 µs' at first 33697.5,8.4 offset 0.9,0 front
set arrow from graph 0, first 9.4 to first 10689.2,9.4 nohead dashtype 3 linecolor 'gray50'
set label '10.7 µs' at first 10709.4,9.4 offset 0.9,0 front
set arrow from graph 0, first 10.4 to first 87620.3,10.4 nohead dashtype 3 linecolor 'gray50'
set label '87.8 µs' at first 88111.3,10.4 offset 0.9,0 front
set arrow from graph 0, first 11.4 to first 8305.87,11.4 nohead dashtype 3 linecolor 'gray50'
set label '8,314 ns' at first 8335.82,11.4 offset 0.9,0 front
set arrow from graph 0, first 12.4 to first 6745.77,12.4 nohead dashtype 3 linecolor 'gray50'
set label '6,756 ns' at first 6759.3,12.4 offset 0.9,0 front
plot data index 0 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 0 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 1 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 1 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 2 with points linecolor rgb '#CC79A7' pointtype 13 notitle, \
  data index 2 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 3 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 3 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 4 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 4 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 5 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 5 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 6 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 6 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 7 with points linecolor rgb '#CC79A7' pointtype 13 notitle, \
  data index 7 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 8 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 8 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 9 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 9 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,386 background 'white' linewidth 1.4
set output '12-scatter.svg'
set pointsize 0.9
replot

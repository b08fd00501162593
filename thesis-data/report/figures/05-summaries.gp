# `gnuplot 05-summaries.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '05-summaries.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,4.73in
set output '05-summaries.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'tree, grid sync' at graph 0.015, first 1.15 front
set label 'atomic, grid sync' at graph 0.015, first 5.35 front
set label 'hops, grid sync' at graph 0.015, first 9.55 front
set label 'tree, mailbox sync' at graph 0.015, first 13.75 front
set label 'atomic, mailbox sync' at graph 0.015, first 17.95 front
set label 'hops, mailbox sync' at graph 0.015, first 22.15 front
set ytics ('shuffle' 2.2, \
  'shared' 3.2, \
  'global' 4.2, \
  'shuffle' 6.4, \
  'shared' 7.4, \
  'global' 8.4, \
  'shuffle' 10.6, \
  'shared' 11.6, \
  'global' 12.6, \
  'shuffle' 14.8, \
  'shared' 15.8, \
  'global' 16.8, \
  'shuffle' 19, \
  'shared' 20, \
  'global' 21, \
  'shuffle' 23.2, \
  'shared' 24.2, \
  'global' 25.2)
set ytics scale 0
set yrange [26:0.3]
set logscale x
set xrange [666.402:9.52454e+06]
set xtics ('100 ns' 100, \
  '1 µs' 1000, \
  '10 µs' 10000, \
  '100 µs' 100000, \
  '1 ms' 1e+06)
set xlabel 'Time per round, logarithmic'
set arrow from graph 0, first 2.2 to first 2327.92,2.2 nohead dashtype 3 linecolor 'gray50'
set label '2,363 ns' at first 2381.82,2.2 offset 0.9,0 front
set arrow from graph 0, first 3.2 to first 2202.17,3.2 nohead dashtype 3 linecolor 'gray50'
set label '2,261 ns' at first 2266.53,3.2 offset 0.9,0 front
set arrow from graph 0, first 4.2 to first 2237.46,4.2 nohead dashtype 3 linecolor 'gray50'
set label '2,259 ns' at first 2267.23,4.2 offset 0.9,0 front
set arrow from graph 0, first 6.4 to first 2584.8,6.4 nohead dashtype 3 linecolor 'gray50'
set label '2,633 ns' at first 2669.35,6.4 offset 0.9,0 front
set arrow from graph 0, first 7.4 to first 2647.68,7.4 nohead dashtype 3 linecolor 'gray50'
set label '2,674 ns' at first 2681.04,7.4 offset 0.9,0 front
set arrow from graph 0, first 8.4 to first 2573.76,8.4 nohead dashtype 3 linecolor 'gray50'
set label '2,602 ns' at first 2675.37,8.4 offset 0.9,0 front
set arrow from graph 0, first 10.6 to first 250056,10.6 nohead dashtype 3 linecolor 'gray50'
set label '252 µs' at first 254240,10.6 offset 0.9,0 front
set arrow from graph 0, first 11.6 to first 256212,11.6 nohead dashtype 3 linecolor 'gray50'
set label '259 µs' at first 260633,11.6 offset 0.9,0 front
set arrow from graph 0, first 12.6 to first 377217,12.6 nohead dashtype 3 linecolor 'gray50'
set label '378 µs' at first 378710,12.6 offset 0.9,0 front
set arrow from graph 0, first 14.8 to first 1668.87,14.8 nohead dashtype 3 linecolor 'gray50'
set label '1,688 ns' at first 1698.94,14.8 offset 0.9,0 front
set arrow from graph 0, first 15.8 to first 1685.5,15.8 nohead dashtype 3 linecolor 'gray50'
set label '1,704 ns' at first 1710.59,15.8 offset 0.9,0 front
set arrow from graph 0, first 16.8 to first 1725.09,16.8 nohead dashtype 3 linecolor 'gray50'
set label '1,733 ns' at first 1738.71,16.8 offset 0.9,0 front
set arrow from graph 0, first 19 to first 2920.02,19 nohead dashtype 3 linecolor 'gray50'
set label '2,953 ns' at first 2980.44,19 offset 0.9,0 front
set arrow from graph 0, first 20 to first 2857.92,20 nohead dashtype 3 linecolor 'gray50'
set label '2,940 ns' at first 2953.77,20 offset 0.9,0 front
set arrow from graph 0, first 21 to first 2866.21,21 nohead dashtype 3 linecolor 'gray50'
set label '2,909 ns' at first 2958.44,21 offset 0.9,0 front
set arrow from graph 0, first 23.2 to first 152762,23.2 nohead dashtype 3 linecolor 'gray50'
set label '154 µs' at first 154369,23.2 offset 0.9,0 front
set arrow from graph 0, first 24.2 to first 151380,24.2 nohead dashtype 3 linecolor 'gray50'
set label '152 µs' at first 152283,24.2 offset 0.9,0 front
set arrow from graph 0, first 25.2 to first 331493,25.2 nohead dashtype 3 linecolor 'gray50'
set label '335 µs' at first 336069,25.2 offset 0.9,0 front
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
  data index 8 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 9 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 9 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 10 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 10 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 11 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 11 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 12 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 12 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 13 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 13 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 14 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 14 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 15 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 15 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 16 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 16 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 17 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 17 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,681 background 'white' linewidth 1.4
set output '05-summaries.svg'
set pointsize 0.9
replot

# `gnuplot 10-dimensions.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '10-dimensions.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,4.73in
set output '10-dimensions.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label '1-D torus' at graph 0.015, first 1.15 front
set label '2-D torus' at graph 0.015, first 5.35 front
set label '3-D torus' at graph 0.015, first 9.55 front
set label '1-D mesh' at graph 0.015, first 13.75 front
set label '2-D mesh' at graph 0.015, first 17.95 front
set label '3-D mesh' at graph 0.015, first 22.15 front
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
set xrange [8851.45:2.32903e+08]
set xtics ('1 µs' 1000, \
  '10 µs' 10000, \
  '100 µs' 100000, \
  '1 ms' 1e+06, \
  '10 ms' 1e+07, \
  '100 ms' 1e+08)
set xlabel 'Time per round, logarithmic'
set arrow from graph 0, first 2.2 to first 3.31502e+06,2.2 nohead dashtype 3 linecolor 'gray50'
set label '3.36 ms' at first 3.41438e+06,2.2 offset 0.9,0 front
set arrow from graph 0, first 3.2 to first 3.28669e+06,3.2 nohead dashtype 3 linecolor 'gray50'
set label '3.36 ms' at first 3.4287e+06,3.2 offset 0.9,0 front
set arrow from graph 0, first 4.2 to first 3.32565e+06,4.2 nohead dashtype 3 linecolor 'gray50'
set label '3.36 ms' at first 3.39055e+06,4.2 offset 0.9,0 front
set arrow from graph 0, first 6.4 to first 67375.6,6.4 nohead dashtype 3 linecolor 'gray50'
set label '69.9 µs' at first 70512.8,6.4 offset 0.9,0 front
set arrow from graph 0, first 7.4 to first 67641.3,7.4 nohead dashtype 3 linecolor 'gray50'
set label '69.2 µs' at first 70081.6,7.4 offset 0.9,0 front
set arrow from graph 0, first 8.4 to first 74417.4,8.4 nohead dashtype 3 linecolor 'gray50'
set label '75.6 µs' at first 76027.1,8.4 offset 0.9,0 front
set arrow from graph 0, first 10.6 to first 22903.4,10.6 nohead dashtype 3 linecolor 'gray50'
set label '23.4 µs' at first 23695.9,10.6 offset 0.9,0 front
set arrow from graph 0, first 11.6 to first 22925.3,11.6 nohead dashtype 3 linecolor 'gray50'
set label '23.4 µs' at first 23598.9,11.6 offset 0.9,0 front
set arrow from graph 0, first 12.6 to first 24220.8,12.6 nohead dashtype 3 linecolor 'gray50'
set label '25.0 µs' at first 25445.9,12.6 offset 0.9,0 front
set arrow from graph 0, first 14.8 to first 7.03981e+06,14.8 nohead dashtype 3 linecolor 'gray50'
set label '7.27 ms' at first 7.47402e+06,14.8 offset 0.9,0 front
set arrow from graph 0, first 15.8 to first 6.79471e+06,15.8 nohead dashtype 3 linecolor 'gray50'
set label '6.89 ms' at first 7.07401e+06,15.8 offset 0.9,0 front
set arrow from graph 0, first 16.8 to first 7.00571e+06,16.8 nohead dashtype 3 linecolor 'gray50'
set label '7.02 ms' at first 7.11796e+06,16.8 offset 0.9,0 front
set arrow from graph 0, first 19 to first 133263,19 nohead dashtype 3 linecolor 'gray50'
set label '135 µs' at first 135912,19 offset 0.9,0 front
set arrow from graph 0, first 20 to first 132255,20 nohead dashtype 3 linecolor 'gray50'
set label '134 µs' at first 135436,20 offset 0.9,0 front
set arrow from graph 0, first 21 to first 146303,21 nohead dashtype 3 linecolor 'gray50'
set label '147 µs' at first 149109,21 offset 0.9,0 front
set arrow from graph 0, first 23.2 to first 42714,23.2 nohead dashtype 3 linecolor 'gray50'
set label '43.7 µs' at first 44060,23.2 offset 0.9,0 front
set arrow from graph 0, first 24.2 to first 43584.5,24.2 nohead dashtype 3 linecolor 'gray50'
set label '44.3 µs' at first 44439.5,24.2 offset 0.9,0 front
set arrow from graph 0, first 25.2 to first 45897.5,25.2 nohead dashtype 3 linecolor 'gray50'
set label '46.8 µs' at first 47569,25.2 offset 0.9,0 front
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
set output '10-dimensions.svg'
set pointsize 0.9
replot

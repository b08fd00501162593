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
set label 'tree' at graph 0.015, first 1.15 front
set label 'atomic' at graph 0.015, first 5.35 front
set label 'hops' at graph 0.015, first 9.55 front
set label 'two-way' at graph 0.015, first 13.75 front
set label 'root' at graph 0.015, first 17.95 front
set label 'doubling' at graph 0.015, first 22.15 front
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
set xrange [537.312:2.71432e+06]
set xtics ('100 ns' 100, \
  '1 µs' 1000, \
  '10 µs' 10000, \
  '100 µs' 100000, \
  '1 ms' 1e+06)
set xlabel 'Time per round, logarithmic'
set arrow from graph 0, first 2.2 to first 1272.67,2.2 nohead dashtype 3 linecolor 'gray50'
set label '1,276 ns' at first 1290.48,2.2 offset 0.9,0 front
set arrow from graph 0, first 3.2 to first 1275.4,3.2 nohead dashtype 3 linecolor 'gray50'
set label '1,281 ns' at first 1294.53,3.2 offset 0.9,0 front
set arrow from graph 0, first 4.2 to first 1280.25,4.2 nohead dashtype 3 linecolor 'gray50'
set label '1,287 ns' at first 1289.57,4.2 offset 0.9,0 front
set arrow from graph 0, first 6.4 to first 2703.2,6.4 nohead dashtype 3 linecolor 'gray50'
set label '2,737 ns' at first 2744.59,6.4 offset 0.9,0 front
set arrow from graph 0, first 7.4 to first 2649.13,7.4 nohead dashtype 3 linecolor 'gray50'
set label '2,724 ns' at first 2741.19,7.4 offset 0.9,0 front
set arrow from graph 0, first 8.4 to first 2644.44,8.4 nohead dashtype 3 linecolor 'gray50'
set label '2,722 ns' at first 2760.75,8.4 offset 0.9,0 front
set arrow from graph 0, first 10.6 to first 147025,10.6 nohead dashtype 3 linecolor 'gray50'
set label '148 µs' at first 148943,10.6 offset 0.9,0 front
set arrow from graph 0, first 11.6 to first 145126,11.6 nohead dashtype 3 linecolor 'gray50'
set label '146 µs' at first 146478,11.6 offset 0.9,0 front
set arrow from graph 0, first 12.6 to first 153139,12.6 nohead dashtype 3 linecolor 'gray50'
set label '154 µs' at first 155506,12.6 offset 0.9,0 front
set arrow from graph 0, first 14.8 to first 133167,14.8 nohead dashtype 3 linecolor 'gray50'
set label '134 µs' at first 134571,14.8 offset 0.9,0 front
set arrow from graph 0, first 15.8 to first 131770,15.8 nohead dashtype 3 linecolor 'gray50'
set label '132 µs' at first 132728,15.8 offset 0.9,0 front
set arrow from graph 0, first 16.8 to first 148853,16.8 nohead dashtype 3 linecolor 'gray50'
set label '150 µs' at first 150931,16.8 offset 0.9,0 front
set arrow from graph 0, first 19 to first 31343.5,19 nohead dashtype 3 linecolor 'gray50'
set label '31.5 µs' at first 31498,19 offset 0.9,0 front
set arrow from graph 0, first 20 to first 33819.8,20 nohead dashtype 3 linecolor 'gray50'
set label '34.0 µs' at first 34054.8,20 offset 0.9,0 front
set arrow from graph 0, first 21 to first 39297.4,21 nohead dashtype 3 linecolor 'gray50'
set label '39.3 µs' at first 39537.4,21 offset 0.9,0 front
set arrow from graph 0, first 23.2 to first 22041.5,23.2 nohead dashtype 3 linecolor 'gray50'
set label '22.2 µs' at first 22235.5,23.2 offset 0.9,0 front
set arrow from graph 0, first 24.2 to first 21904.7,24.2 nohead dashtype 3 linecolor 'gray50'
set label '22.2 µs' at first 22273.9,24.2 offset 0.9,0 front
set arrow from graph 0, first 25.2 to first 21937.1,25.2 nohead dashtype 3 linecolor 'gray50'
set label '22.2 µs' at first 22264.2,25.2 offset 0.9,0 front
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

# `gnuplot 05-summaries--2.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '05-summaries--2.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,4.73in
set output '05-summaries--2.pdf'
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
set xrange [758.353:5.37337e+06]
set xtics ('100 ns' 100, \
  '1 µs' 1000, \
  '10 µs' 10000, \
  '100 µs' 100000, \
  '1 ms' 1e+06)
set xlabel 'Time per round, logarithmic'
set arrow from graph 0, first 2.2 to first 1940.79,2.2 nohead dashtype 3 linecolor 'gray50'
set label '2,018 ns' at first 2038.22,2.2 offset 0.9,0 front
set arrow from graph 0, first 3.2 to first 1931.09,3.2 nohead dashtype 3 linecolor 'gray50'
set label '1,944 ns' at first 2007.69,3.2 offset 0.9,0 front
set arrow from graph 0, first 4.2 to first 1829.08,4.2 nohead dashtype 3 linecolor 'gray50'
set label '1,910 ns' at first 1920.37,4.2 offset 0.9,0 front
set arrow from graph 0, first 6.4 to first 2277.53,6.4 nohead dashtype 3 linecolor 'gray50'
set label '2,289 ns' at first 2394.73,6.4 offset 0.9,0 front
set arrow from graph 0, first 7.4 to first 2287.11,7.4 nohead dashtype 3 linecolor 'gray50'
set label '2,301 ns' at first 2409.85,7.4 offset 0.9,0 front
set arrow from graph 0, first 8.4 to first 2297.48,8.4 nohead dashtype 3 linecolor 'gray50'
set label '2,336 ns' at first 2425.42,8.4 offset 0.9,0 front
set arrow from graph 0, first 10.6 to first 260967,10.6 nohead dashtype 3 linecolor 'gray50'
set label '265 µs' at first 267308,10.6 offset 0.9,0 front
set arrow from graph 0, first 11.6 to first 267624,11.6 nohead dashtype 3 linecolor 'gray50'
set label '271 µs' at first 273356,11.6 offset 0.9,0 front
set arrow from graph 0, first 12.6 to first 269739,12.6 nohead dashtype 3 linecolor 'gray50'
set label '271 µs' at first 271336,12.6 offset 0.9,0 front
set arrow from graph 0, first 14.8 to first 156391,14.8 nohead dashtype 3 linecolor 'gray50'
set label '158 µs' at first 158522,14.8 offset 0.9,0 front
set arrow from graph 0, first 15.8 to first 161696,15.8 nohead dashtype 3 linecolor 'gray50'
set label '164 µs' at first 164173,15.8 offset 0.9,0 front
set arrow from graph 0, first 16.8 to first 167226,16.8 nohead dashtype 3 linecolor 'gray50'
set label '168 µs' at first 167728,16.8 offset 0.9,0 front
set arrow from graph 0, first 19 to first 236822,19 nohead dashtype 3 linecolor 'gray50'
set label '237 µs' at first 237033,19 offset 0.9,0 front
set arrow from graph 0, first 20 to first 236402,20 nohead dashtype 3 linecolor 'gray50'
set label '237 µs' at first 236754,20 offset 0.9,0 front
set arrow from graph 0, first 21 to first 243095,21 nohead dashtype 3 linecolor 'gray50'
set label '244 µs' at first 244800,21 offset 0.9,0 front
set arrow from graph 0, first 23.2 to first 30896.5,23.2 nohead dashtype 3 linecolor 'gray50'
set label '31.1 µs' at first 31314,23.2 offset 0.9,0 front
set arrow from graph 0, first 24.2 to first 31471.9,24.2 nohead dashtype 3 linecolor 'gray50'
set label '31.6 µs' at first 31961.2,24.2 offset 0.9,0 front
set arrow from graph 0, first 25.2 to first 22273.3,25.2 nohead dashtype 3 linecolor 'gray50'
set label '22.4 µs' at first 22450.8,25.2 offset 0.9,0 front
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
set output '05-summaries--2.svg'
set pointsize 0.9
replot

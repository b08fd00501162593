# `gnuplot 07-geometry--2.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '07-geometry--2.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,3.39in
set output '07-geometry--2.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label '128x2' at graph 0.015, first 1.15 front
set label '32x8' at graph 0.015, first 5.35 front
set label '16x16' at graph 0.015, first 9.55 front
set label '4x64' at graph 0.015, first 13.75 front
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
  'global' 16.8)
set ytics scale 0
set yrange [17.6:0.3]
set xrange [0:2653.08]
set xtics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000)
set xlabel 'Time per round (ns)'
set label '1,849' at first 1945.65,2.2 offset 0.9,0 front
set label '1,875' at first 1933.69,3.2 offset 0.9,0 front
set label '1,890' at first 1899.46,4.2 offset 0.9,0 front
set label '2,003' at first 2040.83,6.4 offset 0.9,0 front
set label '1,984' at first 2009.22,7.4 offset 0.9,0 front
set label '1,852' at first 1920.7,8.4 offset 0.9,0 front
set label '1,985' at first 1994.95,10.6 offset 0.9,0 front
set label '1,997' at first 2007.66,11.6 offset 0.9,0 front
set label '1,869' at first 1902.55,12.6 offset 0.9,0 front
set label '1,930' at first 1973.39,14.8 offset 0.9,0 front
set label '1,989' at first 1999.25,15.8 offset 0.9,0 front
set label '1,882' at first 1947.62,16.8 offset 0.9,0 front
plot data index 0 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 1 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 1 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 2 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 3 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 3 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 4 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 5 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 5 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 6 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 7 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 7 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 8 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 9 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 9 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 10 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 11 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 11 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 12 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 13 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 13 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 14 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 15 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 15 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 16 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 17 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 17 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 18 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 19 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 19 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 20 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 21 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 21 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 22 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 23 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 23 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,488 background 'white' linewidth 1.4
set output '07-geometry--2.svg'
set pointsize 0.9
replot

# `gnuplot 15-plain.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '15-plain.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,3.39in
set output '15-plain.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'tuned, f64' at graph 0.015, first 1.15 front
set label 'plain, f64' at graph 0.015, first 5.35 front
set label 'tuned, f32' at graph 0.015, first 9.55 front
set label 'plain, f32' at graph 0.015, first 13.75 front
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
set xrange [0:3463.72]
set xtics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000, \
  '3,000' 3000)
set xlabel 'Time per round (ns)'
set label '2,056' at first 2072.38,2.2 offset 0.9,0 front
set label '1,982' at first 1993.4,3.2 offset 0.9,0 front
set label '1,956' at first 1968.31,4.2 offset 0.9,0 front
set label '2,629' at first 2664.4,6.4 offset 0.9,0 front
set label '2,421' at first 2463.29,7.4 offset 0.9,0 front
set label '2,257' at first 2289.93,8.4 offset 0.9,0 front
set label '2,013' at first 2070.73,10.6 offset 0.9,0 front
set label '1,973' at first 2003.36,11.6 offset 0.9,0 front
set label '1,933' at first 1946.25,12.6 offset 0.9,0 front
set label '2,454' at first 2530.09,14.8 offset 0.9,0 front
set label '2,458' at first 2476.45,15.8 offset 0.9,0 front
set label '2,262' at first 2300.87,16.8 offset 0.9,0 front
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
set output '15-plain.svg'
set pointsize 0.9
replot

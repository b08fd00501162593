# `gnuplot 03-transports.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '03-transports.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,4.03in
set output '03-transports.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label '312 tori of one warp, f64' at graph 0.015, first 1.15 front
set label '312 tori of one warp, f32' at graph 0.015, first 6.35 front
set label '10 tori of one block, f64' at graph 0.015, first 11.55 front
set label '10 tori of one block, f32' at graph 0.015, first 16.75 front
set ytics ('shuffle' 2.2, \
  'shared' 3.2, \
  'global L1' 4.2, \
  'global L2' 5.2, \
  'shuffle' 7.4, \
  'shared' 8.4, \
  'global L1' 9.4, \
  'global L2' 10.4, \
  'shuffle' 12.6, \
  'shared' 13.6, \
  'global L1' 14.6, \
  'global L2' 15.6, \
  'shuffle' 17.8, \
  'shared' 18.8, \
  'global L1' 19.8, \
  'global L2' 20.8)
set ytics scale 0
set yrange [21.6:0.3]
set xrange [0:604.62]
set xtics ('0' 0, \
  '200' 200, \
  '400' 400, \
  '600' 600)
set xlabel 'Time per round (ns)'
set label '48.6' at first 53.8149,2.2 offset 0.9,0 front
set label '46.2' at first 46.2801,3.2 offset 0.9,0 front
set label '59.2' at first 59.7801,4.2 offset 0.9,0 front
set label '225' at first 226.351,5.2 offset 0.9,0 front
set label '32.1' at first 32.1325,7.4 offset 0.9,0 front
set label '32.4' at first 32.6181,8.4 offset 0.9,0 front
set label '41.4' at first 41.4639,9.4 offset 0.9,0 front
set label '201' at first 205.633,10.4 offset 0.9,0 front
set label '226' at first 225.669,12.6 offset 0.9,0 front
set label '199' at first 199.011,13.6 offset 0.9,0 front
set label '250' at first 252.697,14.6 offset 0.9,0 front
set label '464' at first 465.092,15.6 offset 0.9,0 front
set label '141' at first 140.739,17.8 offset 0.9,0 front
set label '125' at first 124.641,18.8 offset 0.9,0 front
set label '148' at first 148.239,19.8 offset 0.9,0 front
set label '337' at first 345.822,20.8 offset 0.9,0 front
plot data index 0 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 1 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 1 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 2 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 3 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 3 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 4 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 5 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 5 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 6 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 7 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 7 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 8 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 9 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 9 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 10 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 11 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 11 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 12 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 13 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 13 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 14 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 15 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 15 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 16 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 17 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 17 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 18 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 19 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 19 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 20 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 21 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 21 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 22 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 23 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 23 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 24 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 25 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 25 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 26 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 27 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 27 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 28 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 29 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 29 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 30 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 31 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 31 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,580 background 'white' linewidth 1.4
set output '03-transports.svg'
set pointsize 0.9
replot

# `gnuplot 03-transports.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '03-transports.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.36in
set output '03-transports.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label '312 tori of one warp' at graph 0.015, first 1.15 front
set label '10 tori of one block' at graph 0.015, first 6.35 front
set ytics ('shuffle' 2.2, \
  'shared' 3.2, \
  'global L1' 4.2, \
  'global L2' 5.2, \
  'shuffle' 7.4, \
  'shared' 8.4, \
  'global L1' 9.4, \
  'global L2' 10.4)
set ytics scale 0
set yrange [11.2:0.3]
set xrange [0:620.413]
set xtics ('0' 0, \
  '200' 200, \
  '400' 400, \
  '600' 600)
set xlabel 'Time per round (ns)'
set label '48.3' at first 48.3845,2.2 offset 0.9,0 front
set label '46.2' at first 46.2982,3.2 offset 0.9,0 front
set label '59.8' at first 60.7879,4.2 offset 0.9,0 front
set label '224' at first 226.33,5.2 offset 0.9,0 front
set label '226' at first 225.864,7.4 offset 0.9,0 front
set label '199' at first 198.887,8.4 offset 0.9,0 front
set label '254' at first 255.666,9.4 offset 0.9,0 front
set label '477' at first 477.241,10.4 offset 0.9,0 front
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
  data index 15 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,340 background 'white' linewidth 1.4
set output '03-transports.svg'
set pointsize 0.9
replot

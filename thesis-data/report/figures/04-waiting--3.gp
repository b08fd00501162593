# `gnuplot 04-waiting--3.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '04-waiting--3.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,4.73in
set output '04-waiting--3.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'launch' at graph 0.015, first 1.15 front
set label 'graph' at graph 0.015, first 5.35 front
set label 'grid' at graph 0.015, first 9.55 front
set label 'mailbox' at graph 0.015, first 13.75 front
set label 'cluster' at graph 0.015, first 17.95 front
set label 'local' at graph 0.015, first 22.15 front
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
set xrange [0:5888.14]
set xtics ('0' 0, \
  '2,000' 2000, \
  '4,000' 4000)
set xlabel 'Time per round (ns)'
set label '3,984' at first 4529.34,2.2 offset 0.9,0 front
set label '3,846' at first 4260.25,3.2 offset 0.9,0 front
set label '3,953' at first 4264.65,4.2 offset 0.9,0 front
set label '1,390' at first 1396.04,6.4 offset 0.9,0 front
set label '1,385' at first 1391.07,7.4 offset 0.9,0 front
set label '1,339' at first 1367.38,8.4 offset 0.9,0 front
set label '1,280' at first 1289.22,10.6 offset 0.9,0 front
set label '1,266' at first 1283.76,11.6 offset 0.9,0 front
set label '1,252' at first 1265.28,12.6 offset 0.9,0 front
set label '565' at first 573.264,14.8 offset 0.9,0 front
set label '541' at first 554.808,15.8 offset 0.9,0 front
set label '557' at first 562.112,16.8 offset 0.9,0 front
set label '440' at first 441.183,19 offset 0.9,0 front
set label '367' at first 385.794,20 offset 0.9,0 front
set label '883' at first 891.245,21 offset 0.9,0 front
set label '898' at first 898.021,23.2 offset 0.9,0 front
set label '800' at first 799.993,24.2 offset 0.9,0 front
set label '1,497' at first 1498.8,25.2 offset 0.9,0 front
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
  data index 30 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 31 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 31 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 32 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 33 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 33 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 34 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 35 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 35 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,681 background 'white' linewidth 1.4
set output '04-waiting--3.svg'
set pointsize 0.9
replot

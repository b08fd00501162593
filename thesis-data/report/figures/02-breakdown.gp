# `gnuplot 02-breakdown.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '02-breakdown.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 5.00in,3.07in
set output '02-breakdown.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'grid sync, f64' at graph 0.015, first 1.15 front
set label 'grid sync, f32' at graph 0.015, first 5.35 front
set label 'neighbours only, f64' at graph 0.015, first 9.55 front
set ytics ('shuffle' 2.2, \
  'shared' 3.2, \
  'global' 4.2, \
  'shuffle' 6.4, \
  'shared' 7.4, \
  'global' 8.4, \
  'shuffle' 10.6, \
  'shared' 11.6, \
  'global' 12.6)
set ytics scale 0
set yrange [13.4:0.3]
set xrange [0:2697.33]
set xtics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000)
set xlabel 'Time per round (ns)'
set label '2,020' at first 2072.03,2.2 offset 0.9,0 front
set label '1,979' at first 1999.85,3.2 offset 0.9,0 front
set label '1,952' at first 1968.73,4.2 offset 0.9,0 front
set label '2,033' at first 2074.87,6.4 offset 0.9,0 front
set label '1,990' at first 2009.21,7.4 offset 0.9,0 front
set label '1,903' at first 1962.96,8.4 offset 0.9,0 front
set label '1,265' at first 1295.7,10.6 offset 0.9,0 front
set label '1,262' at first 1289.33,11.6 offset 0.9,0 front
set label '1,265' at first 1276.62,12.6 offset 0.9,0 front
set key above horizontal left Left reverse samplen 1.5
plot data index 0 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 1 border linecolor 'black' linecolor 'gray10' linewidth 0.5 title 'compute', \
  data index 1 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 1 border linecolor 'black' linecolor 'gray90' linewidth 0.5 title 'waiting', \
  data index 2 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 1 border linecolor 'black' linecolor 'gray40' linewidth 0.5 title 'transport', \
  data index 3 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 1 border linecolor 'black' linecolor 'gray60' linewidth 0.5 title 'summary', \
  data index 4 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle empty linecolor 'black' linewidth 0.5 title 'remainder', \
  data index 5 with points linecolor 'black' pointtype 7 notitle, \
  data index 5 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 6 with points linecolor 'black' pointtype 7 notitle, \
  data index 6 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 7 with points linecolor 'black' pointtype 7 notitle, \
  data index 7 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 8 with points linecolor 'black' pointtype 7 notitle, \
  data index 8 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 9 with points linecolor 'black' pointtype 7 notitle, \
  data index 9 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 10 with points linecolor 'black' pointtype 7 notitle, \
  data index 10 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 11 with points linecolor 'black' pointtype 7 notitle, \
  data index 11 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 12 with points linecolor 'black' pointtype 7 notitle, \
  data index 12 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 13 with points linecolor 'black' pointtype 7 notitle, \
  data index 13 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 720,442 background 'white' linewidth 1.4
set output '02-breakdown.svg'
set pointsize 0.9
replot

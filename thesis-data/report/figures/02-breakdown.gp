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
set label 'with a summary' at graph 0.015, first 1.15 front
set label 'neighbours only' at graph 0.015, first 5.35 front
set label 'neighbours only, mailboxes' at graph 0.015, first 9.55 front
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
set xrange [-516.986:3104.11]
set xtics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000, \
  '3,000' 3000)
set xlabel 'Time per round (ns)'
set label '2,356' at first 2387.78,2.2 offset 0.9,0 front
set label '2,255' at first 2262.02,3.2 offset 0.9,0 front
set label '2,236' at first 2268.04,4.2 offset 0.9,0 front
set label '1,251' at first 1263.8,6.4 offset 0.9,0 front
set label '1,218' at first 1241.36,7.4 offset 0.9,0 front
set label '1,222' at first 1251.92,8.4 offset 0.9,0 front
set label '522' at first 796.355,10.6 offset 0.9,0 front
set label '508' at first 788.738,11.6 offset 0.9,0 front
set label '524' at first 993.511,12.6 offset 0.9,0 front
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

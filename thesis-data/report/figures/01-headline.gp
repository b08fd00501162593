# `gnuplot 01-headline.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '01-headline.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.68in
set output '01-headline.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label '100x100 nodes' at graph 0.015, first 1.15 front
set label '256x39 nodes' at graph 0.015, first 7.35 front
set ytics ('shuffle' 2.2, \
  'shared' 3.2, \
  'global' 4.2, \
  'global, launches' 5.2, \
  'cpu' 6.2, \
  'shuffle' 8.4, \
  'shared' 9.4, \
  'global' 10.4, \
  'global, launches' 11.4, \
  'cpu' 12.4)
set ytics scale 0
set yrange [13.2:0.3]
set xrange [0:7856.82]
set xtics ('0' 0, \
  '2,000' 2000, \
  '4,000' 4000, \
  '6,000' 6000)
set xlabel 'Time per round (ns)'
set label '2,356' at first 2387.78,2.2 offset 0.9,0 front
set label '2,255' at first 2262.02,3.2 offset 0.9,0 front
set label '2,236' at first 2268.04,4.2 offset 0.9,0 front
set label '4,331' at first 5036.42,5.2 offset 0.9,0 front
set arrow from first 4834.96,6.2 to first 6043.7,6.2 head filled size graph 0.03,25 front
set label '18,394' at first 6043.7,6.2 offset 0.9,0 front
set label '2,173' at first 2194.48,8.4 offset 0.9,0 front
set label '2,159' at first 2194.18,9.4 offset 0.9,0 front
set label '2,185' at first 2222.67,10.4 offset 0.9,0 front
set label '4,771' at first 5021.52,11.4 offset 0.9,0 front
set arrow from first 4834.96,12.4 to first 6043.7,12.4 head filled size graph 0.03,25 front
set label '21,098' at first 6043.7,12.4 offset 0.9,0 front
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
  data index 8 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#D55E00' notitle, \
  data index 9 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#0072B2' notitle, \
  data index 10 with points linecolor rgb '#0072B2' pointtype 7 notitle, \
  data index 10 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 11 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#E69F00' notitle, \
  data index 12 with points linecolor rgb '#E69F00' pointtype 5 notitle, \
  data index 12 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 13 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 14 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 14 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 15 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#009E73' notitle, \
  data index 16 with points linecolor rgb '#009E73' pointtype 9 notitle, \
  data index 16 with xerrorbars linecolor 'black' pointtype -1 notitle, \
  data index 17 using 2:1:2:3:($1-0.36):($1+0.36) with boxxyerror fillstyle solid 0.35 noborder linecolor rgb '#D55E00' notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,386 background 'white' linewidth 1.4
set output '01-headline.svg'
set pointsize 0.9
replot

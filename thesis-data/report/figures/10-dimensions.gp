# `gnuplot 10-dimensions.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '10-dimensions.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.72in
set output '10-dimensions.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label '1-D: 10000' at graph 0.015, first 1.15 front
set label '2-D: 100x100' at graph 0.015, first 5.35 front
set label '3-D: 25x20x20' at graph 0.015, first 9.55 front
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
set xrange [0:3038.55]
set xtics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000, \
  '3,000' 3000)
set xlabel 'Time per round (ns)'
set label '2,228' at first 2269.82,2.2 offset 0.9,0 front
set label '2,197' at first 2214.64,3.2 offset 0.9,0 front
set label '2,179' at first 2234.39,4.2 offset 0.9,0 front
set label '2,323' at first 2337.35,6.4 offset 0.9,0 front
set label '2,276' at first 2280.55,7.4 offset 0.9,0 front
set label '2,232' at first 2240.31,8.4 offset 0.9,0 front
set label '2,266' at first 2302.33,10.6 offset 0.9,0 front
set label '2,293' at first 2323.8,11.6 offset 0.9,0 front
set label '2,315' at first 2319.2,12.6 offset 0.9,0 front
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
  data index 17 with xerrorbars linecolor 'black' pointtype -1 notitle
set terminal svg noenhanced font 'sans-serif,14' size 490,391 background 'white' linewidth 1.4
set output '10-dimensions.svg'
set pointsize 0.9
replot

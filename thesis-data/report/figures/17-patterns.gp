# `gnuplot 17-patterns.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '17-patterns.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,4.73in
set output '17-patterns.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'neighbour, load 1' at graph 0.015, first 1.15 front
set label 'tornado, load 47' at graph 0.015, first 5.35 front
set label 'transpose, load 47.5' at graph 0.015, first 9.55 front
set label 'complement, load 24' at graph 0.015, first 13.75 front
set label 'random, load 27' at graph 0.015, first 17.95 front
set label 'hot spot, load 4,560' at graph 0.015, first 22.15 front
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
set xrange [0:3475.65]
set xtics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000, \
  '3,000' 3000)
set xlabel 'Time per round (ns)'
set label '1,346' at first 1354.47,2.2 offset 0.9,0 front
set label '1,392' at first 1405.67,3.2 offset 0.9,0 front
set label '1,359' at first 1365.7,4.2 offset 0.9,0 front
set label '1,445' at first 1448.54,6.4 offset 0.9,0 front
set label '1,443' at first 1452.3,7.4 offset 0.9,0 front
set label '1,421' at first 1425,8.4 offset 0.9,0 front
set label '2,471' at first 2477.43,10.6 offset 0.9,0 front
set label '2,225' at first 2237.52,11.6 offset 0.9,0 front
set label '2,034' at first 2039.4,12.6 offset 0.9,0 front
set label '2,157' at first 2169.56,14.8 offset 0.9,0 front
set label '2,055' at first 2067.28,15.8 offset 0.9,0 front
set label '1,818' at first 1843.39,16.8 offset 0.9,0 front
set label '2,665' at first 2673.58,19 offset 0.9,0 front
set label '2,331' at first 2340.77,20 offset 0.9,0 front
set label '2,195' at first 2202.2,21 offset 0.9,0 front
set label '1,594' at first 1632.91,23.2 offset 0.9,0 front
set label '1,587' at first 1616.24,24.2 offset 0.9,0 front
set label '1,479' at first 1494.42,25.2 offset 0.9,0 front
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
set output '17-patterns.svg'
set pointsize 0.9
replot

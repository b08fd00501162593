# `gnuplot 17-patterns--2.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '17-patterns--2.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,4.73in
set output '17-patterns--2.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'neighbour, load 1' at graph 0.015, first 1.15 front
set label 'tornado, load 511' at graph 0.015, first 5.35 front
set label 'transpose, load 512' at graph 0.015, first 9.55 front
set label 'complement, load 256' at graph 0.015, first 13.75 front
set label 'random, load 183' at graph 0.015, first 17.95 front
set label 'hot spot, load 523,776' at graph 0.015, first 22.15 front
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
set xrange [0:15233.4]
set xtics ('0' 0, \
  '5' 5000, \
  '10' 10000, \
  '15' 15000)
set xlabel 'Time per round (µs)'
set label '3.42' at first 3463.05,2.2 offset 0.9,0 front
set label '3.45' at first 3476.64,3.2 offset 0.9,0 front
set label '3.39' at first 3405.27,4.2 offset 0.9,0 front
set label '3.79' at first 3922.47,6.4 offset 0.9,0 front
set label '3.83' at first 3937.17,7.4 offset 0.9,0 front
set label '3.80' at first 3868.57,8.4 offset 0.9,0 front
set label '8.77' at first 8789.73,10.6 offset 0.9,0 front
set label '8.15' at first 8173.96,11.6 offset 0.9,0 front
set label '7.02' at first 7047.66,12.6 offset 0.9,0 front
set label '5.42' at first 5428.98,14.8 offset 0.9,0 front
set label '5.06' at first 5068.56,15.8 offset 0.9,0 front
set label '4.74' at first 4780.2,16.8 offset 0.9,0 front
set label '11.6' at first 11718,19 offset 0.9,0 front
set label '11.6' at first 11625.9,20 offset 0.9,0 front
set label '11.5' at first 11540.7,21 offset 0.9,0 front
set label '4.13' at first 4185,23.2 offset 0.9,0 front
set label '4.08' at first 4113.78,24.2 offset 0.9,0 front
set label '3.68' at first 3725.66,25.2 offset 0.9,0 front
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
set output '17-patterns--2.svg'
set pointsize 0.9
replot

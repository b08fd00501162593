# `gnuplot 05-summaries--3.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '05-summaries--3.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,3.39in
set output '05-summaries--3.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'mailboxes, f64' at graph 0.015, first 1.15 front
set label 'mailboxes, f32' at graph 0.015, first 5.35 front
set label 'max, f64' at graph 0.015, first 9.55 front
set label 'max, f32' at graph 0.015, first 13.75 front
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
set xrange [0:51398.6]
set xtics ('0' 0, \
  '10' 10000, \
  '20' 20000, \
  '30' 30000, \
  '40' 40000, \
  '50' 50000)
set xlabel 'Time per round (µs)'
set label '31.5' at first 31498,2.2 offset 0.9,0 front
set label '34.0' at first 34054.8,3.2 offset 0.9,0 front
set label '39.3' at first 39537.4,4.2 offset 0.9,0 front
set label '31.5' at first 31582.7,6.4 offset 0.9,0 front
set label '34.6' at first 34676.4,7.4 offset 0.9,0 front
set label '39.0' at first 39101.1,8.4 offset 0.9,0 front
set label '12.0' at first 12019.3,10.6 offset 0.9,0 front
set label '13.0' at first 13058.7,11.6 offset 0.9,0 front
set label '15.1' at first 15168.2,12.6 offset 0.9,0 front
set label '11.9' at first 11959.7,14.8 offset 0.9,0 front
set label '12.9' at first 13103.9,15.8 offset 0.9,0 front
set label '15.1' at first 15171.1,16.8 offset 0.9,0 front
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
set output '05-summaries--3.svg'
set pointsize 0.9
replot

# `gnuplot 16-as-written.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '16-as-written.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,3.39in
set output '16-as-written.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set label 'f64, as written: false' at graph 0.015, first 1.15 front
set label 'f64, as written: true' at graph 0.015, first 5.35 front
set label 'f32, as written: false' at graph 0.015, first 9.55 front
set label 'f32, as written: true' at graph 0.015, first 13.75 front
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
set xrange [0:2697.33]
set xtics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000)
set xlabel 'Time per round (ns)'
set label '2,020' at first 2072.03,2.2 offset 0.9,0 front
set label '1,979' at first 1999.85,3.2 offset 0.9,0 front
set label '1,952' at first 1968.73,4.2 offset 0.9,0 front
set label '1,973' at first 2054.4,6.4 offset 0.9,0 front
set label '2,013' at first 2047.38,7.4 offset 0.9,0 front
set label '1,976' at first 2039.29,8.4 offset 0.9,0 front
set label '2,033' at first 2074.87,10.6 offset 0.9,0 front
set label '1,990' at first 2009.21,11.6 offset 0.9,0 front
set label '1,903' at first 1962.96,12.6 offset 0.9,0 front
set label '1,977' at first 2036.3,14.8 offset 0.9,0 front
set label '1,974' at first 2030.94,15.8 offset 0.9,0 front
set label '1,999' at first 2021.76,16.8 offset 0.9,0 front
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
set output '16-as-written.svg'
set pointsize 0.9
replot

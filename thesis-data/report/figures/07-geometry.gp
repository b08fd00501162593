# `gnuplot 07-geometry.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '07-geometry.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.45in
set output '07-geometry.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [25.9921:1260.69]
set xtics ('32' 32, \
  '64' 64, \
  '128' 128, \
  '256' 256, \
  '512' 512, \
  '1,024' 1024)
set xlabel 'Threads per block'
set yrange [0:3526.71]
set ytics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000, \
  '3,000' 3000)
set ylabel 'Time per round (ns)'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#0072B2' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#0072B2' dashtype 1 linewidth 1.3 pointtype 7 title 'shuffle', \
  data index 1 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#E69F00' dashtype 1 linewidth 1.3 pointtype 5 title 'shared', \
  data index 2 with yerrorbars linecolor rgb '#009E73' pointtype -1 notitle, \
  data index 2 with linespoints linecolor rgb '#009E73' dashtype 1 linewidth 1.3 pointtype 9 title 'global'
set terminal svg noenhanced font 'sans-serif,14' size 490,353 background 'white' linewidth 1.4
set output '07-geometry.svg'
set pointsize 0.9
replot

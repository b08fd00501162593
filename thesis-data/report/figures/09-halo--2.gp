# `gnuplot 09-halo--2.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '09-halo--2.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.40in
set output '09-halo--2.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set xrange [0:12.6]
set xtics ('0' 0, \
  '5' 5, \
  '10' 10)
set xlabel 'Halo depth (rounds per exchange)'
set yrange [0:100051]
set ytics ('0' 0, \
  '20' 20000, \
  '40' 40000, \
  '60' 60000, \
  '80' 80000, \
  '100' 100000)
set ylabel 'Time per round (µs)'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#0072B2' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#0072B2' dashtype 1 linewidth 1.3 pointtype 7 title 'shuffle', \
  data index 1 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#E69F00' dashtype 1 linewidth 1.3 pointtype 5 title 'shared'
set terminal svg noenhanced font 'sans-serif,14' size 490,346 background 'white' linewidth 1.4
set output '09-halo--2.svg'
set pointsize 0.9
replot

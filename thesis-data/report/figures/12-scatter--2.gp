# `gnuplot 12-scatter--2.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '12-scatter--2.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.40in
set output '12-scatter--2.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [0.716978:357.054]
set xtics ('1' 1, \
  '4' 4, \
  '16' 16, \
  '64' 64, \
  '256' 256)
set xlabel 'Bins in use'
set logscale y
set yrange [1063.23:1.04596e+06]
set ytics ('1 µs' 1000, \
  '3 µs' 3000, \
  '10 µs' 10000, \
  '30 µs' 30000, \
  '100 µs' 100000, \
  '300 µs' 300000, \
  '1 ms' 1e+06, \
  '3 ms' 3e+06)
set ylabel 'Time per round'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#E69F00' dashtype 1 linewidth 1.3 pointtype 5 title 'tree', \
  data index 1 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#E69F00' dashtype 2 linewidth 1.3 pointtype 4 title 'atomic'
set terminal svg noenhanced font 'sans-serif,14' size 490,346 background 'white' linewidth 1.4
set output '12-scatter--2.svg'
set pointsize 0.9
replot

# `gnuplot 08-arithmetic.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '08-arithmetic.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.50in
set output '08-arithmetic.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [1.82126:20247.6]
set xtics ('10⁰' 1, \
  '10¹' 10, \
  '10²' 100, \
  '10³' 1000, \
  '10⁴' 10000)
set xlabel 'Operations per node and round'
set logscale y
set yrange [9.11774:31870.4]
set ytics ('1 ns' 1, \
  '3 ns' 3, \
  '10 ns' 10, \
  '30 ns' 30, \
  '100 ns' 100, \
  '300 ns' 300, \
  '1 µs' 1000, \
  '3 µs' 3000, \
  '10 µs' 10000, \
  '30 µs' 30000)
set ylabel 'Time per round'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#0072B2' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#0072B2' dashtype 1 linewidth 1.3 pointtype 7 title 'shuffle', \
  data index 1 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#E69F00' dashtype 1 linewidth 1.3 pointtype 5 title 'shared', \
  data index 2 with yerrorbars linecolor rgb '#009E73' pointtype -1 notitle, \
  data index 2 with linespoints linecolor rgb '#009E73' dashtype 1 linewidth 1.3 pointtype 9 title 'global', \
  data index 3 with yerrorbars linecolor rgb '#009E73' pointtype -1 notitle, \
  data index 3 with linespoints linecolor rgb '#009E73' dashtype 2 linewidth 1.3 pointtype 8 title 'global, no exchange'
set terminal svg noenhanced font 'sans-serif,14' size 490,360 background 'white' linewidth 1.4
set output '08-arithmetic.svg'
set pointsize 0.9
replot

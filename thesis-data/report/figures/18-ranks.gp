# `gnuplot 18-ranks.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '18-ranks.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.40in
set output '18-ranks.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [0.846745:18.8959]
set xtics ('1' 1, \
  '2' 2, \
  '4' 4, \
  '8' 8, \
  '16' 16)
set xlabel 'Threads, or ranks of one thread'
set logscale y
set yrange [3.67499e+06:1.19716e+08]
set ytics ('1 ms' 1e+06, \
  '3 ms' 3e+06, \
  '10 ms' 1e+07, \
  '30 ms' 3e+07, \
  '100 ms' 1e+08, \
  '300 ms' 3e+08)
set ylabel 'Time per round'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#D55E00' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#D55E00' dashtype 1 linewidth 1.3 pointtype 11 title 'threads', \
  data index 1 with yerrorbars linecolor rgb '#D55E00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#D55E00' dashtype 2 linewidth 1.3 pointtype 10 title 'ranks'
set terminal svg noenhanced font 'sans-serif,14' size 490,346 background 'white' linewidth 1.4
set output '18-ranks.svg'
set pointsize 0.9
replot

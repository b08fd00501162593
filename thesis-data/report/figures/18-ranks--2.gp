# `gnuplot 18-ranks--2.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '18-ranks--2.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.40in
set output '18-ranks--2.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [0.846745:18.8959]
set xtics ('1' 1, \
  '4' 4, \
  '16' 16)
set xlabel 'Threads, or ranks of one thread'
set yrange [0:9.11615e+06]
set ytics ('0' 0, \
  '2' 2e+06, \
  '4' 4e+06, \
  '6' 6e+06, \
  '8' 8e+06)
set ylabel 'Time per round (ms)'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#D55E00' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#D55E00' dashtype 1 linewidth 1.3 pointtype 11 title 'threads, weak', \
  data index 1 with yerrorbars linecolor rgb '#D55E00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#D55E00' dashtype 2 linewidth 1.3 pointtype 10 title 'ranks, weak'
set terminal svg noenhanced font 'sans-serif,14' size 490,346 background 'white' linewidth 1.4
set output '18-ranks--2.svg'
set pointsize 0.9
replot

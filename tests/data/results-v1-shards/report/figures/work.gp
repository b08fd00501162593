# `gnuplot work.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = 'work.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.35in
set output 'work.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set xlabel 'k'
set ylabel 'Time per round (ns)'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
set xrange [0:8.4]
set xtics ('0' 0, \
  '2' 2, \
  '4' 4, \
  '6' 6, \
  '8' 8)
set yrange [0:3930.44]
set ytics ('0' 0, \
  '1,000' 1000, \
  '2,000' 2000, \
  '3,000' 3000)
plot data index 0 with yerrorbars linecolor rgb '#777777' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#777777' dashtype 1 linewidth 1.3 pointtype 2 title 'reference'
set terminal svg noenhanced font 'sans-serif,14' size 490,338 background 'white' linewidth 1.4
set output 'work.svg'
set pointsize 0.9
replot

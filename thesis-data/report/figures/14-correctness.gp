# `gnuplot 14-correctness.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '14-correctness.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.55in
set output '14-correctness.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [0.660693:1513.56]
set xtics ('1' 1, \
  '10' 10, \
  '100' 100, \
  '1,000' 1000)
set xlabel 'Round'
set logscale y
set yrange [2.77941:321.871]
set ytics ('1' 1, \
  '3' 3, \
  '10' 10, \
  '30' 30, \
  '100' 100, \
  '300' 300)
set ylabel 'mean_A'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#777777' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#777777' dashtype 1 linewidth 1.3 pointtype 2 title 'reference', \
  data index 1 with yerrorbars linecolor rgb '#D55E00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#D55E00' dashtype 1 linewidth 1.3 pointtype 11 title 'cpu', \
  data index 2 with yerrorbars linecolor rgb '#0072B2' pointtype -1 notitle, \
  data index 2 with linespoints linecolor rgb '#0072B2' dashtype 1 linewidth 1.3 pointtype 7 title 'shuffle', \
  data index 3 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 3 with linespoints linecolor rgb '#E69F00' dashtype 1 linewidth 1.3 pointtype 5 title 'shared', \
  data index 4 with yerrorbars linecolor rgb '#009E73' pointtype -1 notitle, \
  data index 4 with linespoints linecolor rgb '#009E73' dashtype 1 linewidth 1.3 pointtype 9 title 'global'
set terminal svg noenhanced font 'sans-serif,14' size 490,367 background 'white' linewidth 1.4
set output '14-correctness.svg'
set pointsize 0.9
replot

# `gnuplot 06-scaling--2.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '06-scaling--2.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.60in
set output '06-scaling--2.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [13.0454:2.45296e+08]
set xtics ('10¹' 10, \
  '10²' 100, \
  '10³' 1000, \
  '10⁴' 10000, \
  '10⁵' 100000, \
  '10⁶' 1e+06, \
  '10⁷' 1e+07, \
  '10⁸' 1e+08)
set xlabel 'Nodes'
set logscale y
set yrange [0.0172043:500.473]
set ytics ('0.01' 0.01, \
  '0.1' 0.1, \
  '1' 1, \
  '10' 10, \
  '100' 100)
set ylabel 'Node updates per ns'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#0072B2' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#0072B2' dashtype 1 linewidth 1.3 pointtype 7 title 'shuffle f64', \
  data index 1 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#E69F00' dashtype 1 linewidth 1.3 pointtype 5 title 'shared f64', \
  data index 2 with yerrorbars linecolor rgb '#009E73' pointtype -1 notitle, \
  data index 2 with linespoints linecolor rgb '#009E73' dashtype 1 linewidth 1.3 pointtype 9 title 'global f64', \
  data index 3 with yerrorbars linecolor rgb '#0072B2' pointtype -1 notitle, \
  data index 3 with linespoints linecolor rgb '#0072B2' dashtype 2 linewidth 1.3 pointtype 6 title 'shuffle f32', \
  data index 4 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 4 with linespoints linecolor rgb '#E69F00' dashtype 2 linewidth 1.3 pointtype 4 title 'shared f32', \
  data index 5 with yerrorbars linecolor rgb '#009E73' pointtype -1 notitle, \
  data index 5 with linespoints linecolor rgb '#009E73' dashtype 2 linewidth 1.3 pointtype 8 title 'global f32'
set terminal svg noenhanced font 'sans-serif,14' size 490,374 background 'white' linewidth 1.4
set output '06-scaling--2.svg'
set pointsize 0.9
replot

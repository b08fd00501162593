# `gnuplot 06-scaling.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '06-scaling.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.50in
set output '06-scaling.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set arrow from first 258.503,1310.57 to first 258.503, graph 0.91 nohead dashtype 3 linecolor 'gray30'
set label '1' at first 258.503, graph 0.96 center
set arrow from first 1150.26,1608.99 to first 1150.26, graph 0.82 nohead dashtype 3 linecolor 'gray30'
set label '2' at first 1150.26, graph 0.87 center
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
set yrange [87.4294:1.38026e+08]
set ytics ('10 ns' 10, \
  '100 ns' 100, \
  '1 µs' 1000, \
  '10 µs' 10000, \
  '100 µs' 100000, \
  '1 ms' 1e+06, \
  '10 ms' 1e+07, \
  '100 ms' 1e+08)
set ylabel 'Time per round'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#0072B2' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#0072B2' dashtype 1 linewidth 1.3 pointtype 7 title 'shuffle', \
  data index 1 with yerrorbars linecolor rgb '#E69F00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#E69F00' dashtype 1 linewidth 1.3 pointtype 5 title 'shared', \
  data index 2 with yerrorbars linecolor rgb '#009E73' pointtype -1 notitle, \
  data index 2 with linespoints linecolor rgb '#009E73' dashtype 1 linewidth 1.3 pointtype 9 title 'global', \
  data index 3 with yerrorbars linecolor rgb '#D55E00' pointtype -1 notitle, \
  data index 3 with linespoints linecolor rgb '#D55E00' dashtype 1 linewidth 1.3 pointtype 11 title 'cpu', \
  data index 4 with lines linecolor 'black' dashtype 2 title 'roofline'
set terminal svg noenhanced font 'sans-serif,14' size 490,360 background 'white' linewidth 1.4
set output '06-scaling.svg'
set pointsize 0.9
replot

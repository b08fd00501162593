# `gnuplot 11-divergence.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = '11-divergence.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,2.40in
set output '11-divergence.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [0.812252:39.3966]
set xtics ('1' 1, \
  '2' 2, \
  '4' 4, \
  '8' 8, \
  '16' 16, \
  '32' 32)
set xlabel 'Paths taken in a warp'
set logscale y
set yrange [1327.95:146682]
set ytics ('1 µs' 1000, \
  '3 µs' 3000, \
  '10 µs' 10000, \
  '30 µs' 30000, \
  '100 µs' 100000, \
  '300 µs' 300000)
set ylabel 'Time per round'
set key above horizontal left Left reverse samplen 2.5
set grid ytics linecolor 'gray80' dashtype 1 linewidth 0.5
plot data index 0 with yerrorbars linecolor rgb '#0072B2' pointtype -1 notitle, \
  data index 0 with linespoints linecolor rgb '#0072B2' dashtype 1 linewidth 1.3 pointtype 7 title 'shuffle', \
  data index 1 with yerrorbars linecolor rgb '#D55E00' pointtype -1 notitle, \
  data index 1 with linespoints linecolor rgb '#D55E00' dashtype 1 linewidth 1.3 pointtype 11 title 'cpu'
set terminal svg noenhanced font 'sans-serif,14' size 490,346 background 'white' linewidth 1.4
set output '11-divergence.svg'
set pointsize 0.9
replot

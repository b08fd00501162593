# `gnuplot cost-model.gp` draws this again. Restyle a copy, since `torus report` rewrites it.
data = 'cost-model.dat'
set encoding utf8
set terminal pdfcairo noenhanced font 'sans,10' size 3.40in,3.00in
set output 'cost-model.pdf'
set border 3
set tics nomirror out scale 0.5
set pointsize 0.6
set errorbars 0.6
unset key
set logscale x
set xrange [5.51331:1.6146e+07]
set xtics ('1 ns' 1, \
  '100 ns' 100, \
  '10 µs' 10000, \
  '1 ms' 1e+06)
set logscale y
set yrange [5.51331:1.6146e+07]
set ytics ('1 ns' 1, \
  '10 ns' 10, \
  '100 ns' 100, \
  '1 µs' 1000, \
  '10 µs' 10000, \
  '100 µs' 100000, \
  '1 ms' 1e+06, \
  '10 ms' 1e+07)
set xlabel 'Measured time per round'
set ylabel 'Predicted time per round'
set key top left Left reverse samplen 1
plot x with lines linecolor 'gray50' notitle, \
  data index 0 with points linecolor rgb '#009E73' pointtype 9 title 'global', \
  data index 1 with points linecolor rgb '#E69F00' pointtype 5 title 'shared', \
  data index 2 with points linecolor rgb '#0072B2' pointtype 7 title 'shuffle'
set terminal svg noenhanced font 'sans-serif,14' size 490,432 background 'white' linewidth 1.4
set output 'cost-model.svg'
set pointsize 0.9
replot

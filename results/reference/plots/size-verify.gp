# `gnuplot size-verify.gp` draws the SVG, and `gnuplot -e pdf=1 size-verify.gp` the PDF.
set encoding utf8
if (exists('pdf')) {
    set terminal pdfcairo noenhanced size 11.46,9.38 font 'sans,12'
    set output 'size-verify.pdf'
} else {
    set terminal svg noenhanced size 1100,900 font 'sans-serif,12' background 'white'
    set output 'size-verify.svg'
}
set linetype 1 linecolor rgb '#0072B2' pointtype 7 linewidth 1.5
set linetype 2 linecolor rgb '#D55E00' pointtype 5 linewidth 1.5
set linetype 3 linecolor rgb '#009E73' pointtype 9 linewidth 1.5
set linetype 4 linecolor rgb '#CC79A7' pointtype 13 linewidth 1.5
set linetype 5 linecolor rgb '#E69F00' pointtype 11 linewidth 1.5
set linetype 6 linecolor rgb '#56B4E9' pointtype 6 linewidth 1.5
set linetype 7 linecolor rgb '#000000' pointtype 4 linewidth 1.5
set linetype 8 linecolor rgb '#888888' pointtype 8 linewidth 1.5
set linetype cycle 8
set border 3 linecolor rgb '#555555'
set tics nomirror out scale 0.5
set grid linecolor rgb '#dddddd' linewidth 0.7 dashtype solid
data = 'size-verify.dat'

set logscale xy
set format xy '%.0s%c'
set margins screen 0.073, screen 0.982, screen 0.067, screen 0.944
set xrange [36.63:1.022e+07]
set yrange [1056:3.992e+06]
set xlabel 'public key and signature, bytes'
set ylabel 'verify, clock ticks'
set key above horizontal Left reverse samplen 2
plot data index 4 using 1:2:3:4 with vectors nohead linecolor rgb '#bbbbbb' linewidth 0.6 notitle, \
    data index 0 using 1:2 title 'broken or withdrawn' linetype 2 pointtype 2 pointsize 0.8 linewidth 2, \
    data index 2 using 1:2 title 'weak, classical or unknown' linetype 8 pointtype 8 pointsize 0.8, \
    data index 1 using 1:2 title 'no known break' linetype 1 pointsize 0.6, \
    data index 3 using 1:2:3 with labels center font ',9' notitle

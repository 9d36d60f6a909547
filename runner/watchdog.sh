# Ends the processes of one command. Its input is a line with the command's mark, a line with
# its process id, and then a line that says how to end it. If the input ends first, testdelta was killed.
read -r mark || exit
read -r first
read -r how || how=TERM

# table prints the id, parent and group of each process that is no zombie.
table() {
	if [ -e /proc/self/stat ]; then
		cat /proc/[0-9]*/stat | sed -n 's/^\([0-9]*\) (.*) [^ZX] \([0-9]*\) \([0-9]*\) .*/\1 \2 \3/p'
	else
		ps -A -o pid= -o ppid= -o pgid= -o stat= | sed -n 's/ [^Z0-9 ][^ ]* *$//p'
	fi
}

# marked prints the processes that have the mark in their environment, as daemons still do.
marked() {
	if [ -e /proc/self/stat ]; then
		grep -l "TESTDELTA_RUN=.*$mark" /proc/[0-9]*/environ | sed 's/[^0-9]//g'
	else
		ps -AEww -o pid= -o command= | sed -n "s/^ *\([0-9]*\) .*TESTDELTA_RUN=[A-Z0-9,]*$mark.*/\1/p"
	fi
}

# look sets found to the command's living processes: those found before, the marked, its group, and their descendants.
look() {
	known=" $found $(marked | tr '\n' ' ') " rows=$(table) found=' ' before=
	while [ "$found" != "$before" ]; do
		before=$found
		set -- $rows
		while [ $# -ge 3 ]; do
			case $found in
			*" $1 "*) ;;
			*" $2 "*) found="$found$1 " ;;
			*) case $known in *" $1 "*) found="$found$1 " ;; *) [ "$3" = "$first" ] && found="$found$1 " ;; esac ;;
			esac
			shift 3
		done
	done
	[ "$found" != ' ' ]
}

# within waits some seconds for a test to fail.
within() {
	sleep "$1" &
	while "$2" && kill -0 $!; do sleep 0.05; done
	kill $!
	wait
}
first_lives() { look && case $found in *" $first "*) ;; *) false ;; esac; }

found=$first
look || exit
if [ "$how" != TERM ]; then
	[ "$how" = INT ] && kill -INT $found
	within 2 first_lives
	look || exit
fi
kill -TERM $found
kill -CONT $found
within 2 look
for _ in 1 2 3 4 5; do
	look || exit
	kill -KILL $found
done

# Runs a Perl program once for each case, each time in a fork. See src/run/records.rs.
#
# Perl compiles the program as its main script, so that switches such as `#!perl -p`, DATA and `caller` all
# work. This file therefore starts Perl again, with itself as a preamble and the loop over the cases in an
# INIT block. Each child returns from that block into the program.
package Knightcheck;

my ($code, $path, $limit, @cases, $out, $real_stderr, $messages, $watch, $needs_process);

sub slurp {
    my ($handle) = @_;
    binmode $handle;
    my $bytes = "";
    1 while sysread $handle, $bytes, 65_536, length $bytes;
    $bytes;
}

sub send_record {
    my $bytes = "\x1e" . join("\x1d", map { tr/\x1d\x1e\n/  \x1f/r } @_) . "\n";
    substr $bytes, 0, syswrite($out, $bytes) // exit(1), "" while length $bytes;
}

sub unescape {
    my ($text) = @_;
    my %escapes = (n => "\n", r => "\r", t => "\t", b => "\b", f => "\f");
    my $encode = sub { utf8::encode(my $character = chr hex shift); $character };
    $text =~ s/\\(?:u(....)|(.))/defined $1 ? $encode->("$1") : $escapes{$2} \/\/ $2/ger;
}

# Runs before the program is compiled.
sub prepare {
    ($code, $path) = splice @ARGV;
    utf8::encode($_) for grep { utf8::is_utf8($_) } $code, $path;
    $0 = $path;
    open my $stdin, "<&", \*STDIN or die "cannot copy stdin: $!";
    ($limit, my @lines) = split /\n/, slurp($stdin);
    @cases = map { [map { unescape($_) } /"((?:[^"\\]++|\\.)*+)"/g] } @lines;
    open my $file, "<", $code or die "cannot read $code: $!";
    my $source = slurp($file);
    # These blocks run during compilation, so only a new process runs them for each case.
    $needs_process = $source =~ /\b(BEGIN|UNITCHECK|CHECK)\s*\{/ || $source =~ /\bpackage\b/ && $source =~ /^__DATA__/m;
    open $out, ">&", \*STDOUT or die "cannot copy stdout: $!";
    binmode $out;
    open $real_stderr, ">&", \*STDERR;
    open STDERR, ">&", $messages if open $messages, "+>", undef;
    $watch = bless {};
}

# If compilation fails, Perl exits without running INIT, and destroys $watch on its way.
sub DESTROY {
    return if $_[0]{compiled};
    sysseek $messages, 0, 0;
    send_record("-" . substr(slurp($messages) =~ s/\Q$code\E/$path/gr =~ s/\s+\z//r, 0, 1000));
}

# Feeds stdin while it collects the output, so that neither side waits for the other.
sub exchange {
    my ($child, $feed, $unsent, @pipes) = @_;
    my @outputs = ("", "");
    my @reading = (0, 1);
    while (@reading) {
        my ($readable, $writable) = ("", "");
        vec($readable, fileno $pipes[$_], 1) = 1 for @reading;
        vec($writable, fileno $feed, 1) = 1 if length $unsent;
        next if select($readable, $writable, undef, undef) < 1;
        if (length $unsent && vec $writable, fileno $feed, 1) {
            local $SIG{PIPE} = "IGNORE";
            # A pipe that is ready takes this much without blocking.
            substr $unsent, 0, syswrite($feed, $unsent, 512) // length $unsent, "";
            close $feed unless length $unsent;
        }
        @reading = grep {
            !vec($readable, fileno $pipes[$_], 1) || sysread $pipes[$_], $outputs[$_], 65_536, length $outputs[$_]
        } @reading;
        if (length($outputs[0]) + length($outputs[1]) > $limit) {
            kill KILL => $child;
            last;
        }
    }
    close $_ for $feed, @pipes;
    @outputs;
}

# Returns only in a child.
sub serve {
    $watch->{compiled} = 1;
    open STDERR, ">&", $real_stderr;
    close $_ for $real_stderr, $messages;
    send_record("+$^X");
    # All the children share the position of DATA's descriptor.
    my $data = defined fileno main::DATA && tell main::DATA;
    for my $case (@cases) {
        my ($unsent, @arguments) = @$case;
        pipe(my $stdin, my $feed) && pipe(my $output, my $stdout) && pipe(my $errors, my $stderr) or die "cannot make a pipe: $!";
        binmode $_ for $feed, $output, $errors;
        if (length $unsent <= 512) {
            syswrite $feed, $unsent;
            close $feed;
            $unsent = "";
        }
        my $child = fork // die "cannot fork: $!";
        if (!$child) {
            open STDIN, "<&", $stdin;
            open STDOUT, ">&", $stdout;
            open STDERR, ">&", $stderr;
            close $out;
            exec $^X, $code, @arguments if $needs_process;
            seek main::DATA, $data, 0 if $data;
            @ARGV = @arguments;
            if (${^UNICODE} & 32) { utf8::decode($_) for @ARGV }
            $? = $! = 0;
            return;
        }
        close $_ for $stdin, $stdout, $stderr;
        my @outputs = exchange($child, $feed, $unsent, $output, $errors);
        waitpid $child, 0;
        send_record("=" . ($? & 127 ? -($? & 127) : $? >> 8), @outputs);
    }
    # The parent must not run the program's END blocks.
    exec $^X, "-e0";
}

if (caller) {
    prepare();
} else {
    # In hexadecimal, the path needs no quoting. Without a folder, `do` would search @INC.
    my $self = unpack "H*", __FILE__ =~ s{^(?!/)}{./}r;
    my $preamble = "-M5.006; BEGIN { do(pack 'H*', '$self') or die \$@ } INIT { Knightcheck::serve() }";
    exec $^X, $preamble, "--", $ARGV[0], @ARGV or die "cannot start $^X: $!";
}
1;

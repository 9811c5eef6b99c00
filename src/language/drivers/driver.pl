# Calls Perl functions for knightcheck. See src/run/records.rs.

# Defined first, so that the solver sees none of the driver's variables or pragmas.
sub Knightcheck::evaluate { eval shift }

package Knightcheck;
use strict;
use B ();

my ($code, $path, $variables, $expression) = splice @ARGV;
utf8::encode($_) for grep { utf8::is_utf8($_) } $code, $path;
(my $label = $path) =~ tr/"\n//d;
my $driver = $0;
my (@lexicals, $room);

# A copy, because the solver may close stdout or give it layers.
open my $out, ">&", \*STDOUT or die "cannot copy stdout: $!";
binmode $out;

sub slurp { my ($handle) = @_; binmode $handle; local $/; scalar(<$handle>) // "" }

sub send_records {
    my ($bytes) = @_;
    substr $bytes, 0, syswrite($out, $bytes) // CORE::exit(1), "" while length $bytes;
}

sub record {
    my $text = join "\x1d", map { tr/\x1d\x1e\n/  \x1f/r } @_;
    utf8::encode($text) if utf8::is_utf8($text);
    "\x1e$text\n";
}

sub explain { substr("$_[0]", 0, 500) =~ s/\s+\z//r }

sub pad_of {
    my ($names, $values) = $_[0]->PADLIST->ARRAY;
    [map { $_->can("PV") && $_->PV || "" } $names->ARRAY], [$values->ARRAY], [$names->ARRAY];
}

# Runs once the source is compiled. Holding its `my` variables keeps their values when it has run.
sub hold_lexicals {
    my ($names, $values) = pad_of(B::svref_2object(\&anchor)->OUTSIDE);
    for my $at (grep { $names->[$_] =~ /^[\$&]./ && ${ $values->[$_] } } 0 .. $#$names) {
        push @lexicals, [substr($names->[$at], 1), $values->[$at]->object_2svref];
    }
    # FindBin has had the user's path. A guard that compares $0 with __FILE__ must not.
    $0 = $driver;
}

sub ops_under {
    my ($op) = @_;
    return unless $$op;
    my @ops = $op;
    if ($op->flags & B::OPf_KIDS) {
        for (my $kid = $op->first; $$kid; $kid = $kid->sibling) { push @ops, ops_under($kid) }
    }
    push @ops, ops_under($op->pmreplroot) if $op->name eq "subst";
    @ops;
}

# The subs, methods and variables that a sub names, in nested subs too.
sub names_in {
    my ($cv) = @_;
    my ($names, $values, $entries) = pad_of($cv);
    my @found = map { substr $names->[$_], 1 } grep { length $names->[$_] && $entries->[$_]->FLAGS & B::SVf_FAKE } 0 .. $#$names;
    push @found, map { names_in($values->[$_]) } grep { $names->[$_] eq "&" && $values->[$_]->isa("B::CV") } 0 .. $#$names;
    for my $op (ops_under($cv->ROOT)) {
        if ($op->name =~ /^gv(sv)?$/) {
            my $gv = $op->isa("B::PADOP") ? $values->[$op->padix] : $op->gv;
            $gv = $gv->RV->GV if !$gv->isa("B::GV") && $gv->FLAGS & B::SVf_ROK && $gv->RV->isa("B::CV");
            push @found, $gv->NAME if $gv->isa("B::GV");
        } elsif ($op->name eq "method_named") {
            push @found, (${ $op->meth_sv } ? $op->meth_sv : $values->[$op->targ])->PV;
        }
    }
    @found;
}

sub describe {
    my ($name, $sub, $package) = @_;
    my $cv = B::svref_2object($sub);
    my %ops = map { $_->name => $_ } ops_under($cv->ROOT);
    my ($count, $optional, $slurps) = $ops{argcheck} ? $ops{argcheck}->aux_list($cv) : (0, 0, "@");
    my $call = $sub;
    my ($invocant) = map { /^\$(self|class)\z/ } (grep { length } @{ (pad_of($cv))[0] })[0] // "";
    if ($package && $invocant) {
        my $is_instance = $invocant eq "self" && $package->can("new");
        $call = sub { $sub->($is_instance ? $package->new : $package, @_) };
        $count-- if $count;
    }
    my $prints = grep { $ops{$_} } qw(print say prtf);
    my %names = map { $_ => 1 } names_in($cv);
    +{
        call => $call,
        place => $cv->OUTSIDE_SEQ,
        fields => ["\@$name", $count - $optional, $slurps ? -1 : $count, join " ", sort keys %names],
        prints => $prints,
        may_count => $ops{grepstart} && !$prints,
    };
}

sub is_own {
    my ($sub) = @_;
    return unless ref $sub eq "CODE";
    my $cv = B::svref_2object($sub);
    ($cv->FILE // "") eq $label && !$cv->XSUB && ${ $cv->ROOT };
}

# Each [name, value, package] in a package and those within it.
sub symbols {
    my ($package) = @_;
    no strict "refs";
    my $prefix = $package eq "main" ? "" : "$package.";
    my (@here, @within);
    for my $name (sort grep { /^[^\W\d]/ } keys %{"${package}::"}) {
        my $full = "${package}::$name";
        if ($name =~ /^(.*)::\z/) {
            push @within, $package eq "main" ? $1 : "${package}::$1" unless $name =~ /^(main|B|CORE|Knightcheck)::/;
            next;
        }
        # An imported sub is listed in the package that defines it.
        if (defined &$full && is_own(\&$full) && !($prefix && $name =~ /^(new|import|DESTROY)\z/)) {
            my $gv = B::svref_2object(\&$full)->GV;
            push @here, ["$prefix$name", \&$full, $prefix && $package]
                if $gv->NAME eq "__ANON__" || $gv->STASH->NAME . "::" . $gv->NAME eq $full;
        }
        push @here, [$name, $$full] if ref \${"${package}::"}{$name} eq "GLOB" && ref $$full;
    }
    @here, map { symbols($_) } @within;
}

sub load {
    open my $file, "<", $code or die "cannot read $code: $!\n";
    my $source = slurp($file) =~ s/^\xEF\xBB\xBF//r;
    close $file;
    # A string's eval stops at __END__ or __DATA__, but opens no handle there.
    if ($source =~ /^(.*?)^__(END|DATA)__\b[^\n]*\n?(.*)/ms) {
        my ($before, $kind, $data) = ($1, $2, $3);
        my $package = $kind eq "DATA" && ($before =~ /^\s*package\s+([\w:]+)\s*;/mg)[-1] || "main";
        no strict "refs";
        open *{"${package}::DATA"}, "<", \$data;
    }
    unshift @INC, $path =~ s/[^\\\/]*\z//r || ".";
    $0 = $path;
    my $prelude = "package main; use feature qw(say state); sub Knightcheck::anchor {} UNITCHECK { Knightcheck::hold_lexicals() }";
    my $value = evaluate("$prelude\n#line 1 \"$label\"\n$source");
    die $@ if $@;
    my @held = map { [$_->[0], ref $_->[1] eq "REF" ? ${ $_->[1] } : $_->[1]] } @lexicals;
    my %seen;
    my @found = grep { is_own($_->[1]) && !$seen{ $_->[1] }++ } symbols("main"), @held, ["", $value];
    return call_expression(@found) if defined $expression;
    sort { $a->{place} <=> $b->{place} } map { describe(@$_) } @found;
}

# In the expression, `f(...)` and `$f->(...)` both call a bare sub, and likewise for every other.
sub call_expression {
    for my $entry (@_) {
        my ($name, $sub) = (($entry->[0] || "f") =~ s/.*\.//r, $entry->[1]);
        no strict "refs";
        *{"main::$name"} = $sub unless defined &{"main::$name"};
        ${"main::$name"} //= $sub;
    }
    my @names = map { "\$$_" } $variables =~ /\w+/g;
    my $list = join ",", @names;
    my $sub = evaluate("package main; use feature qw(say state);\n#line 1 \"--call\"\nsub { my ($list) = \@_; $expression\n}") or die $@;
    my $function = describe("", $sub);
    @{ $function->{fields} }[1, 2] = (scalar @names) x 2;
    $function;
}

sub revive {
    my ($value) = @_;
    return [map { revive($_) } @$value] if ref $value eq "ARRAY";
    return $value unless ref $value;
    my ($tag, $content) = %$value;
    $tag eq "record" ? { map { @$_ } @{ revive($content) } } : $tag eq "bytes" ? pack("C*", @$content) : revive($content);
}

# JSON is nearly Perl, and Perl's own parser is many times faster than JSON::PP.
sub parse_calls {
    my ($json) = @_;
    my %words = (true => 1, false => 0, null => "undef", ":" => ",");
    $json =~ s/"(?:[^"\\]++|\\.)*+"(*SKIP)(*FAIL)|(true|false|null|:)/$words{$1}/g if $json =~ /true|false|null|:/;
    $json =~ s/\\u(....)|(\\.)|([\$\@])/defined $1 ? "\\x{$1}" : $2 \/\/ "\\$3"/ge if $json =~ /\\u|[\$\@]/;
    my $calls = evaluate("[$json]") or die $@;
    index($json, '{"') < 0 ? $calls : revive($calls);
}

sub show {
    my ($value) = @_;
    die "the answer is too long, or endless\n" if --$room < 0;
    return "" unless defined $value;
    return "[" . join(",", map { show($_) } @$value) . "]" if ref $value eq "ARRAY";
    return show([sort keys %$value]) if ref $value eq "HASH";
    return "<function>" if ref $value eq "CODE";
    my $is_number = B::svref_2object(\$value)->FLAGS & (B::SVf_IOK | B::SVf_NOK);
    my $text = "$value";
    # Perl's false is an empty string that is also a number.
    return 0 if $is_number && $text eq "";
    return sprintf "%.0f", $value if $is_number && $text =~ /e\+/ && $value == int $value;
    $text = substr($text, 0, 100) . "..." if length $text > $room;
    $room -= length $text;
    $text;
}

# Whether the arguments could be one square: an index, a name or a pair of coordinates.
sub is_square {
    my @parts = @_ == 1 && ref $_[0] eq "ARRAY" ? @{ $_[0] } : @_;
    return $parts[0] =~ /^(?:[1-5]?\d|6[0-4]|[a-h][1-8])\z/i if @parts == 1;
    @parts == 2 && "$parts[0],$parts[1]" =~ /^[0-8],[0-8]\z/;
}

# A sub that ends in `grep` or an array gives a count in scalar context, and squares in list context.
# Only an engine, given one square, means the squares: they are few, where a count of safe ones is over 32.
sub answer_for_square {
    my ($function, $call, $parts) = @_;
    my @values = $call->(@{ revive($parts) });
    return \@values if @values >= 2 && @values <= 32;
    return scalar @values if @values > 32;
    return $values[0] if @values && !$function->{may_count};
    $function->{may_count} ? scalar $call->(@$parts) : $function->{prints} ? undef : 0;
}

sub serve {
    my ($functions, $requests) = @_;
    utf8::decode($requests);
    my ($flush_every, @lines) = split /\n/, $requests;
    # An answer may hold this many items or characters, and more if the requests are long.
    my $longest = 0;
    length > $longest and $longest = length for @lines;
    my $now = $ENV{KNIGHTCHECK_TIME} && defined &Time::HiRes::clock_gettime && sub { Time::HiRes::clock_gettime(Time::HiRes::CLOCK_MONOTONIC()) };
    my ($seconds, $timed_calls) = (0, 0);
    while (my @slice = splice @lines, 0, $flush_every || 1) {
        my $records = "";
        for my $parts (@{ parse_calls(join ",", @slice) }) {
            my $function = $functions->[shift @$parts];
            my $curried = shift @$parts;
            # The bare block catches a stray `last` or `next` in the solver.
            my $record;
            {
                eval {
                    my $call = $function->{call};
                    my $may_be_square = @$parts <= 2 && (ref $parts->[0] || length $parts->[0] <= 2) && is_square(@$parts);
                    my $began = $now && $now->();
                    $call = $call->(shift @$parts) while $curried && @$parts > 1;
                    my $answer = $may_be_square ? answer_for_square($function, $call, $parts) : $call->(@$parts);
                    $seconds += $now->() - $began if $now && $timed_calls++;
                    $room = 65_536 + 16 * $longest;
                    my $is_plain = !ref $answer && length $answer && length $answer < 21 && $answer !~ tr/0-9//c;
                    $record = $is_plain ? "\x1e=$answer\n" : record("=" . show($answer));
                    1;
                } or $record = record("!" . explain($@));
            }
            $records .= $record // record("!the sub left through `next` or `last`");
        }
        send_records($records);
    }
    send_records(record(sprintf "#%.0f", 1e9 * $seconds)) if $now;
}

# Perl has no limit on recursion, so a runaway sub would take all the memory.
$SIG{VTALRM} = sub { die sprintf "Deep recursion at %s line %d.\n", (caller)[1, 2] if caller 100_000 } if exists $SIG{VTALRM};
eval { require Time::HiRes; Time::HiRes::setitimer(Time::HiRes::ITIMER_VIRTUAL(), 0.05, 0.05) };
{
    no warnings "once";
    *CORE::GLOBAL::exit = sub (;$) { die sprintf "exit(%s) was called at %s line %d.\n", $_[0] // "", (caller)[1, 2] };
}
$| = 1;

my $requests = slurp(\*STDIN);
close STDIN;
open STDIN, "<", $^O eq "MSWin32" ? "NUL" : "/dev/null";
my @functions;
if (eval { @functions = load(); 1 }) {
    send_records(join "", map({ record(@{ $_->{fields} }) } @functions), record("+$^X"));
    serve(\@functions, $requests);
} else {
    send_records(record("-" . explain($@)));
}
# As it ends, Perl drops its signal handlers, and a last tick of the timer would kill it.
eval { Time::HiRes::setitimer(Time::HiRes::ITIMER_VIRTUAL(), 0) };

# Calls Ruby functions for knightcheck. See src/run/records.rs.
require "json"
# Ruby does this itself from 3.2 on.
autoload :Set, "set"
load File.join(__dir__, "knightcheck_server.rb") if ENV.delete("KNIGHTCHECK_SERVER")

# Anonymous, so that the solver sees no constant, method or variable of the driver's.
Class.new do
  def initialize(code, path, variables = nil, expression = nil)
    @code, @path, @variables, @expression = code, path, variables, expression
    # A copy, because the solver may close or reopen stdout.
    @out = $stdout.dup.binmode
    @out.sync = $stdout.sync = true
    # The text of each file of the project that has been run, the libraries that are missing, and what has failed.
    @texts, @missing, @failures, @lost_methods = {}, [], [], []
    # A language of the user's may have this driver alone.
    @salvage_path = File.join(File.dirname(__FILE__), "knightcheck_salvage.rb").then { |it| it if File.exist?(it) }
  end

  def run
    requests = $stdin.binmode.read.force_encoding("UTF-8")
    $stdin.reopen(File::NULL)
    begin
      found = load_functions
    rescue Exception => error
      return @out.write(record("-#{explain(error)}"))
    end
    found.each { |name, function| @out.write(record("@#{name}", *arity(function), names_in(function), function.parameters.map { |_, it| it }.join(","))) }
    @out.write(record("+#{RbConfig.ruby}"))
    functions = found.map { |_, function, call| call || function }
    serve(@missing.any? || @failures.any? || @has_a_main ? functions.map { |it| salvage.guarded(it) } : functions, requests)
  end

  private

  def record(*fields)
    "\x1e#{fields.map { |field| field.to_s.b.tr("\x1d\x1e\n", "  \x1f") }.join("\x1d")}\n"
  end

  def explain(error)
    lines = (error.backtrace_locations || @places || []).select { |frame| frame.path == @path }.map(&:lineno)
    # The stack may run out in any helper, but the recursive call fills the trace.
    line = error.is_a?(SystemStackError) ? lines.uniq.max_by { |number| lines.count(number) } : lines.first
    message = error.message.scrub
    line ||= message[/#{Regexp.escape(@path)}:(\d+):/, 1]
    # Later lines only quote the source, or guess at a spelling.
    message = message.lines.first(error.is_a?(SyntaxError) ? 4 : 1).join.chomp
    "#{error.class}: #{message[0, 500]}#{" (line #{line})" if line}"
  end

  # The driver, with the methods that only a troubled file needs.
  def salvage
    instance_eval(File.read(@salvage_path), @salvage_path) unless respond_to?(:guarded)
    self
  end

  def read(path)
    File.binread(path == File.expand_path(@path) ? @code : path).force_encoding("UTF-8")
  end

  # The source's folder, and those above it that may be its project's.
  def folders
    @folders ||= (1..5).each_with_object([File.dirname(File.expand_path(@path))]) do |_, found|
      found << File.dirname(found.last) unless %w[.git Gemfile].any? { |mark| File.exist?(File.join(found.last, mark)) }
    end.uniq
  end

  # The project's file that `name` stands for. A project is run from its root, or with `-I lib`.
  def project_file(name, places = folders.flat_map { |it| [it, File.join(it, "lib")] })
    places.map { |it| File.expand_path("#{name.delete_suffix(".rb")}.rb", it) }.find { |it| File.file?(it) }
  end

  # What the file at `path` requires at its top level: the paths of the project's files, and the names of libraries.
  def required_by(path)
    read(path).scrub.scan(/^require(_relative)?[ (]*["']([^"'#]+)["']/).filter_map do |is_relative, name|
      is_relative ? project_file(name, [File.dirname(path)]) : (project_file(name) if !library?(name)) || name
    end
  end

  def library?(name)
    !name.start_with?(".", "/") && $LOAD_PATH.resolve_feature_path(name)
  rescue LoadError
    false
  end

  # What the project's main requires, in its order, if that includes the source. The main itself is never run.
  def required_by_main(own)
    scripts = folders.flat_map { |folder| Dir.glob("*.rb", base: folder).map { |name| File.join(folder, name) } }
    scripts = scripts.grep_v(/(spec|test)[^\/]*\z/).select { |it| it != own && File.file?(it) && File.readable?(it) }
    lists = scripts.sort_by { |it| File.basename(it) == "main.rb" ? 0 : 1 }.lazy.map do |script|
      list = required_by(script)
      reached = list.dup
      reached.each { |it| reached.concat(required_by(it) - reached) if File.absolute_path?(it) && File.file?(it) }
      list if reached.include?(own)
    end
    lists.find(&:itself) || []
  end

  # Runs the source among the files that its project's main requires. Returns its last value and its top-level scope.
  def evaluate_project
    own = File.expand_path(@path)
    if (ending = /^__END__\r?(\n|\z)/.match(read(own).b))
      Object.const_set(:DATA, File.open(@code).tap { |file| file.seek(ending.end(0)) })
    end
    take_over_loading if @salvage_path
    list = @salvage_path ? required_by_main(own) : []
    @has_a_main = list.any?
    (@has_a_main ? salvage.needed(list, own) : []).each { |name| bring_in(name, true) }
    bring_in(own, false)
    salvage.check_failures if @failures.any?
    @is_loaded = true
    @result
  end

  # Requires a file or a library. If it `may_go_on`, a library that is missing matters only once it is used.
  def bring_in(name, may_go_on)
    # The source itself may have any extension, as a post has.
    path = name == File.expand_path(@path) ? name : (project_file(name) unless library?(name))
    return @plain_require.call(name) unless path
    return false if @texts.key?(path)

    is_own = path == File.expand_path(@path)
    result = evaluate(is_own ? @path : path, @texts[path] = read(path))
    @result = result if is_own
    true
  rescue LoadError => error
    raise if path || !may_go_on || name.start_with?(".", "/")

    @missing << error
    false
  end

  def take_over_loading
    @plain_require = method(:require)
    is_plain = method(:without_fallback?)
    is_ours = ->(place) { !@is_loaded && @texts.key?(File.expand_path(place.path)) }
    bring_in, is_loading = method(:bring_in), -> { !@is_loaded }
    Object.include(Module.new do
      define_method(:require) do |name|
        place = caller_locations(1, 1).first
        is_ours[place] ? bring_in[name.to_s, is_plain[place]] : super(name)
      end
      define_method(:require_relative) do |name|
        place = caller_locations(1, 1).first
        path = File.expand_path(name, File.dirname(place.absolute_path || place.path))
        is_ours[place] ? bring_in[path, false] : Kernel.require(path)
      end
      private :require, :require_relative
    end)
    # No `rescue` can catch a throw, so it ends even a loop that prompts for ever.
    prompts = Module.new do
      %i[gets readline].each do |name|
        define_method(name) do |*parts, **options|
          is_loading.call ? throw(:knightcheck_prompt, caller_locations) : super(*parts, **options)
        end
      end
    end
    [$stdin, ARGF].each { |stream| stream.extend(prompts) }
  end

  # Whether the `require` at `place` starts its line, and stands in no `begin` that rescues.
  def without_fallback?(place)
    line, *rest = @texts[File.expand_path(place.path)].scrub.lines.drop(place.lineno - 1)
    line.to_s.start_with?("require") && !rest.grep(/^(begin|rescue)\b/).first&.start_with?("rescue")
  end

  # Runs `source` as a file of its own, and returns its last value and its top-level scope.
  def evaluate(path, source)
    program = RubyVM::InstructionSequence.compile(source, path, File.expand_path(path))
    scope = TOPLEVEL_BINDING
    trace = TracePoint.new(:line) do |point|
      scope = point.binding
      point.disable
    end
    trace.enable(target: program) if program.trace_points.any? { |_, event| event == :line }
    value, error, places = attempt { program.eval }
    raise error if error && !@salvage_path

    value, error, places = salvage.go_on(path, source, scope, error, places) while error
    [value, scope]
  end

  # The block's value, or else its error and where that arose.
  def attempt
    places = catch(:knightcheck_prompt) { return [yield] }
    [nil, EOFError.new("end of file reached"), places]
  rescue Exception => error
    [nil, error, error.backtrace_locations || []]
  end

  # For each function: its name, its Proc or Method, and what to call if that is something else.
  def load_functions
    old_globals, old_constants = global_variables, Object.constants
    value, scope = evaluate_project
    main = scope.receiver
    named = scope.local_variables.map { |name| [name, scope.local_variable_get(name)] }
    named += ((global_variables - old_globals) + main.instance_variables).map { |name| [name[1..], scope.eval(name.to_s)] }
    named += constants_of(Object, Object.constants - old_constants)
    methods = Object.private_instance_methods(false) + Object.instance_methods(false) + main.singleton_methods
    found = methods.map { |name| [name, main.method(name)] } + named
    found += named.flat_map { |title, owner| owner.is_a?(Module) ? methods_of(title, owner) : [] }
    found = (found << ["", value]).select { |_, function| own?(function) }.uniq { |_, function| function }
    return [["", call_expression(scope, found.assoc("")&.at(1))]] if @expression

    # A class that wants arguments is mostly a node or a queue, whose methods would only crowd out the solver.
    has_others = found.any? { |_, function, _, wants_arguments| !wants_arguments && function.parameters.any? }
    found.reject! { |name, _, _, wants_arguments| wants_arguments && !name.match?(has_others ? /\..*knight/ : /knight/i) }
    found += @lost_methods
    found.sort_by.with_index { |(_, function), at| [*place(function), at] }
  end

  def constants_of(owner, names)
    names.select { |name| owner.const_source_location(name)&.first == @path }.flat_map do |name|
      value = owner.const_get(name)
      is_nested = value.is_a?(Module) && value.name&.start_with?(owner == Object ? "" : "#{owner.name}::")
      [[name, value], *(constants_of(value, value.constants(false)) if is_nested)]
    end
  end

  def methods_of(title, owner)
    found = owner.singleton_methods.map { |name| ["#{title}.#{name}", owner.method(name)] }
    return found unless owner.is_a?(Class)

    numbers = [0, -1].include?(owner.instance_method(:initialize).arity) ? [] : numbers_given_to(title)
    found + owner.public_instance_methods(false).map do |name|
      call = ->(*parts) { (numbers ? owner.new(*numbers) : salvage.without_arguments(owner, name)).public_send(name, *parts) }
      ["#{title}.#{name}", owner.instance_method(name), call, !numbers]
    end
  end

  # The arguments with which the file itself makes an object, as in `Board.new(8)`, if they are plain numbers.
  def numbers_given_to(title)
    File.read(@code).scrub[/\b#{title}\.new\(([\d\s,]*)\)/, 1]&.scan(/\d+/)&.map(&:to_i)
  end

  def own?(function)
    case function
    # A curried or composed lambda has no place in any file.
    when Proc then [nil, @path].include?(function.source_location&.first)
    when Method, UnboundMethod then function.source_location&.first == @path && instructions(function)
    end
  end

  def instructions(function)
    RubyVM::InstructionSequence.of(function)
  end

  def place(function)
    instructions(function)&.to_a&.dig(4, :code_location)&.first(2) || [Float::INFINITY, 0]
  end

  def arity(function)
    kinds = function.parameters.map(&:first)
    least = function.arity.negative? ? -function.arity - 1 : function.arity
    # A default beside a required parameter is the author's own: to fill it in could hide a bug in it.
    optional = kinds.include?(:req) ? 0 : kinds.count(:opt)
    [least, kinds.include?(:rest) ? -1 : kinds.count(:req) + optional]
  end

  # Methods, outer variables, globals and constants, as the disassembler writes them.
  def names_in(function)
    listing = instructions(function)&.disasm.to_s.scrub
    pattern = /mid:([^,]+),|getlocal(?!_WC_0)\w* +([^\s@]+)@|get(?:global|constant|instancevariable) +:?([^\s,]+)|<ic:\d+ ([^>]+)>/
    listing.scan(pattern).flatten.compact.uniq.join(" ").delete("$@")
  end

  def call_expression(scope, bare)
    scope.eval("->(#{"f" if bare}) { ->(#{@variables}) { #{@expression}\n} }", "--call").call(*[bare].compact)
  end

  def revive(value)
    return value.map { |item| revive(item) } if value.is_a?(Array)
    return value unless value.is_a?(Hash)

    tag, content = value.first
    case tag
    when "record" then revive(content).to_h
    when "big" then Integer(content)
    when "complex" then Complex(*content)
    when "bytes" then content.pack("C*")
    when "set"
      Set.new(revive(content))
    else revive(content)
    end
  end

  def show(value)
    raise RangeError, "the answer is too long, or endless" if (@room -= 1).negative?

    case value
    when Integer then value.bit_length <= 1024 ? value.to_s : "<an integer of #{value.bit_length} bits>"
    when Complex then show(value.rect)
    when Numeric then value.finite? && value == value.to_i ? show(value.to_i) : value.to_s
    when Proc, Method then "<function>"
    when Enumerable
      items = []
      value.each_entry { |item| items << show(item) }
      "[#{items.join(",")}]"
    else
      return "{#{fields_of(value).map { |name, field| "#{name}:#{show(field)}" }.join(",")}}" if record?(value)

      text = value.to_s
      text = "#{text[0, 100]}..." if text.bytesize > @room
      @room -= text.bytesize
      text.b
    end
  end

  def record?(value)
    value.class.instance_method(:to_s).owner == Kernel
  end

  # Those that are a number, a string, or a few of those. A link to another node is left out.
  def fields_of(record)
    fields = record.instance_variables.to_h { |name| [name[1..], record.instance_variable_get(name)] }
    fields.select { |_, field| [*field].then { |items| items.any? && items.all? { |item| Integer === item || String === item } } }
  end

  def serve(functions, requests)
    first, *lines = requests.split("\n")
    # An answer may hold this many items or characters.
    limit = 65_536 + 16 * (lines.map(&:bytesize).max || 0)
    is_tagged = requests.include?('{"')
    times = [] if ENV.key?("KNIGHTCHECK_TIME")
    lines.each_slice([first.to_i, 1].max) do |slice|
      records = "".b
      JSON.parse("[#{slice.join(",")}]").each do |call|
        function = functions[call[0]]
        parts = is_tagged ? revive(call.drop(2)) : call.drop(2)
        began = nanoseconds_now if times
        answer = call[1] == 1 ? parts.reduce(function, :call) : function.call(*parts)
        times&.push(nanoseconds_now - began)
        @room = limit
        records << (Integer === answer && answer.bit_length <= 64 ? "\x1e=#{answer}\n" : record("=#{show(answer)}"))
      rescue Exception => error
        records << record("!#{explain(error)}")
      end
      @out.write(records)
    end
    @out.write(record("##{times.drop(1).sum}")) if times
  end

  def nanoseconds_now
    Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond)
  end
end.new(*ARGV.shift(4)).run

# The solver's at_exit blocks, such as a test runner's, are no part of any call.
exit!(0)

# Methods that driver.rb takes on for a file of a larger project, or for one whose top level fails: it lacks a gem, it
# prompts, or its demo crashes. A statement that fails is left out, unless a method depends on what it might have set.
# Nothing stands in for what is missing, so no answer can rest on a made-up value.

# Those of the files and libraries in `list`, which the project's main requires, that the source at `own` comes to need.
def needed(list, own)
  text = ->(path) { read(path).scrub.gsub(/^\s*#.*/, "") }
  defined = ->(path) { text[path].scan(/^\s*(?:class|module)\s+(?:\w+::)*(\w+)|^def\s+(\w+)|^\s*([A-Z]\w*|\$\w+)\s*=/).flatten.compact }
  is_file = ->(name) { File.absolute_path?(name) && File.file?(name) }
  all = list.dup
  all.each { |it| all.insert(all.index(it) + 1, *(required_by(it) - all)) if is_file[it] }
  # Another version of the solver would replace its methods.
  outermost = ->(path) { text[path].scan(/^(?:def|class)\s+(\w+)/).flatten }
  others = all.select { |it| is_file[it] && (outermost[it] & outermost[own]).empty? } - [own]
  wanted = [own]
  wanted.each { |user| wanted.concat((others - wanted).select { |it| ((defined[it] - defined[user]) & text[user].scan(/\$?\w+/)).any? }) }
  # A file comes after those that it requires.
  ordered, seen = [], []
  visit = lambda do |name|
    next if seen.include?(name)

    seen << name
    required_by(name).each(&visit) if is_file[name]
    ordered << name
  end
  list.each(&visit)
  @state = wanted.flat_map { |it| text[it].scan(/(?:@@|\$)[a-z]\w+/i) }.grep_v(/\$std/).first if wanted.size > 1
  # Bundler would stop the load if any gem of the project were missing.
  ordered.select { |it| is_file[it] ? wanted.include?(it) : !it.start_with?(".", "bundler") }
end

def nodes_in(node)
  node.is_a?(RubyVM::AbstractSyntaxTree::Node) ? [node, *node.children.flat_map { |it| nodes_in(it) }] : []
end

# The name, the text and the line of each method and lambda in `source`.
def definitions_in(source)
  (@definitions ||= {})[source] ||= nodes_in(RubyVM::AbstractSyntaxTree.parse(source)).filter_map do |node|
    text = -> { source.scrub.lines[node.first_lineno - 1...node.last_lineno].join }
    is_lambda = node.type == :LAMBDA || (node.type == :ITER && text.call.match?(/\A.*\b(lambda|proc)\b/))
    [text.call[/def\s+(?:self\.)?(\w+)|(\w+)\s*=/] && ($1 || $2), text.call, node.first_lineno] if is_lambda || %i[DEFN DEFS].include?(node.type)
  end
end

def all_definitions
  @texts.values.flat_map { |it| definitions_in(it) }
end

# `text`, and the texts of the methods that it comes to use.
def reached_from(text)
  [text].tap do |reached|
    reached.each do |user|
      words = user.scan(/\w+/).map { |it| it == "new" ? "initialize" : it }
      reached.concat(all_definitions.select { |name, _| words.include?(name) }.map { |_, it| it } - reached)
    end
  end
end

# Leaves out the statement of `source` that raised `error` at `places`, and runs those after it.
def go_on(path, source, scope, error, places)
  @places = places
  line = places.reverse.find { |it| it.path == path }&.lineno
  # A program that wants a file is no demo, and its report must name that file.
  raise error if !line || [ScriptError, SystemCallError, SystemExit].any? { |it| error.is_a?(it) }

  body = RubyVM::AbstractSyntaxTree.parse(source).children.last
  statements = (body.type == :BLOCK ? body.children : [body]).compact
  on_line = statements.select { |it| (it.first_lineno..it.last_lineno).cover?(line) }
  following = statements.find { |it| it.first_lineno > line }
  first, rest = on_line.first&.first_lineno || line, following ? following.first_lineno : source.lines.size + 1
  text = source.scrub.lines[first - 1...rest - 1].join
  is_missing = @missing.any? && error.is_a?(NameError)
  inside = definitions_in(source).select { |_, _, at| (first...rest).cover?(at) }
  raise error if inside.any? && !(is_missing && text.match?(/\Aclass\b/))

  lose_class(text, inside, path) if inside.any?
  @failures << [error, places, inside.any? ? "" : text, is_missing]
  attempt { scope.eval(source.lines.drop(rest - 1).join, path, rest) }
end

# Its methods are listed all the same, or else a helper could pass for the solver.
def lose_class(text, methods, path)
  title = text[/class\s+(\w+)/, 1]
  Object.send(:remove_const, title) if Object.const_source_location(title)&.first == path
  methods.each do |name, code, line|
    holder = Class.new.tap { |it| it.class_eval(code.sub("self.", ""), path, line) if code.match?(/\A\s*def\b/) }
    holder.public_instance_methods(false).each do |it|
      @lost_methods << ["#{title}.#{name}", holder.instance_method(it), ->(*) { raise @missing.first }] if path == @path
    end
  end
end

# Whether a constant waits to be filled, or is an object that any of its methods may set up.
def blank?(value)
  return value.to_a.flatten.uniq.size < 2 if [Array, Hash].any? { |it| value.is_a?(it) }

  !value.is_a?(Module) && (value.instance_variables.any? || @texts.key?(Object.const_source_location(value.class.name.to_s)&.first))
end

# Raises the error of any statement that was left out, and that might have set what a method uses.
def check_failures
  change = /([$@]*\w+)(?:\[[^\n=]*\]|\.\w+)*\s*(?:[-+*\/|&]{0,2}=(?![=~>])|<<|,[\s\w$@,]*=(?!=)|\.(?:push|concat|unshift|store|add|fill|clear|delete|\w+!))/
  own = definitions_in(@texts[File.expand_path(@path)])
  @failures.each do |error, places, text, is_missing|
    statement, *methods = reached_from(text)
    # The fields of an instance are made afresh for each call, unlike those of the script or of a class.
    shared = methods.flat_map { |it| it.scan(change).flatten.grep(it.match?(/\A(def|\s*def self\.)/) ? /\A[$@A-Z]/ : /\A(\$|@@|[A-Z])/) }
    constants = [statement, *methods].join.scan(/\b[A-Z]\w*/).uniq.select { |it| Object.const_source_location(it)&.any? && !Object.autoload?(it) }
    changed = statement.scan(change).flatten + shared + constants.select { |it| @texts.key?(File.expand_path(Object.const_source_location(it).first)) && blank?(Object.const_get(it)) }
    changed += statement.scan(/(?<!\bp|puts|print)[(,]\s*([A-Z]\w*|[$@]\w+)\s*(?=[,)])/).flatten
    # A constant that was never set raises an error of its own.
    changed -= changed.grep(/\A[A-Z]/) - constants if is_missing
    is_needed = all_definitions.any? do |_, code|
      (code.scan(/[$@]*\w+/) & (code.match?(/\A\s*def\b/) ? changed.grep(/\A[$@A-Z]/) : changed)).any?
    end
    # Only a load that fails tells knightcheck of a program that reads its input in a way of its own.
    hides_its_input = error.is_a?(EOFError) && !@texts[File.expand_path(@path)].scrub.match?(/gets|readline/)
    @places = places
    raise is_missing ? @missing.first : error if is_needed || hides_its_input || own.empty?
  end
end

# Blames what is missing for an error that it may explain.
def guarded(function)
  lambda do |*parts|
    function.call(*parts)
  rescue StandardError => error
    is_undefined = error.is_a?(NameError) && !(error.is_a?(NoMethodError) && error.message.include?("for nil"))
    why = "the project's main sets up #{@state}, and is not run" if @state
    why ||= "of this: #{@missing.first.message}" if is_undefined && @missing.any?
    why ||= "the project's main defines it, and is not run" if is_undefined && @has_a_main && error.name.match?(/\A[A-Z]/)
    raise unless why

    @places = error.backtrace_locations
    raise LoadError, "#{error.message.lines.first.chomp[0, 100]}, perhaps because #{why}", error.backtrace
  end
end

# An instance of a class whose constructor wants values, such as a colour, for a method `name` that uses none of them.
def without_arguments(owner, name)
  use = -> { raise LoadError, "it depends on what #{owner}.new is given. Write the call with --call" }
  unknown = Class.new(BasicObject) { %i[method_missing == != !].each { |it| define_method(it) { |*| use.call } } }.new
  constructor = owner.instance_method(:initialize)
  make = -> { owner.new(*[unknown] * constructor.parameters.count { |kind, _| kind == :req }) }
  # Ruby tests a value without asking it, so the source must show that no answer depends on one.
  is_made = (@is_made ||= {}).fetch([owner, name]) do
    words = constructor.parameters.map { |_, it| it.to_s }
    lines = all_definitions.select { |it, _| it == "initialize" }.flat_map { |_, text| text.lines.drop(1) }
    is_tested = lines.grep(/==|\s\?\s|&&|\|\||\b(if|unless|case)\b/).any? { |line| (line.scan(/\w+/) & words).any? }
    instance, = is_tested ? nil : attempt(&make)
    known = (instance&.instance_variables || []).reject { |it| unknown.equal?(instance.instance_variable_get(it)) }
    fields = lines.join.scan(/@(\w+)/).flatten - known.map { |it| it[1..] }
    fields = instance.instance_variables.map { |it| it[1..] } & fields if instance
    used = reached_from(name.to_s).grep_v(/\A\s*def initialize/).join.scan(/\w+/)
    @is_made[[owner, name]] = (fields & used).any? ? nil : !instance.nil?
  end
  use.call if is_made.nil?
  is_made ? make.call : owner.allocate
end

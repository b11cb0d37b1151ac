// Node.js loads this before the program. V8 traces only while one of the program's own regexps
// runs, and the flags and the first caller of each are written to a file.
'use strict';
const { openSync, writeSync } = require('fs');
const { fileURLToPath } = require('url');
const { getCallSites, types: { isRegExp } } = require('util');
const { setFlagsFromString } = require('v8');
const vm = require('vm');
const { getEnvironmentData, isMainThread, setEnvironmentData } = require('worker_threads');

// The program may replace these.
const { encodeURIComponent } = globalThis;
const { apply } = Reflect;
const prototype = RegExp.prototype;
const { exec, [Symbol.split]: split } = prototype;
const getter = (name) => Object.getOwnPropertyDescriptor(prototype, name).get;
const sourceOf = getter('source');
const flagsOf = getter('flags');
const callersPath = process.env.OPTSCOPE_CALLERS ?? getEnvironmentData('OPTSCOPE_CALLERS');
setEnvironmentData('OPTSCOPE_CALLERS', callersPath);
delete process.env.OPTSCOPE_CALLERS;

// Where --permission forbids the file, the callers go into the trace, which is read just as well.
function openCallers() {
  const STANDARD_OUTPUT = 1;
  if (!callersPath || process.permission?.has('fs.write', callersPath) === false)
    return STANDARD_OUTPUT;
  return openSync(callersPath, 'a');
}
const callers = openCallers();

// The flag is one for the whole process, and other threads and contexts cannot be followed. Once
// there are any, it stays on.
let staysOn = !isMainThread;
function trace(on) {
  if (staysOn) return;
  const no = on ? '' : 'no-';
  setFlagsFromString(`--${no}trace-regexp-bytecodes --${no}print-regexp-bytecode`);
}
function traceFromNowOn() {
  trace(true);
  staysOn = true;
}

function wrap(owner, name, replacement) {
  const { name: ownName, length } = owner[name];
  Object.defineProperties(replacement, { name: { value: ownName }, length: { value: length } });
  owner[name] = replacement;
}

// The innermost frame that has a file, or null if that is Node's own. This leaves Error alone,
// which the program may have frozen or given a prepareStackTrace.
function findCaller() {
  const frame = getCallSites(12, { sourceMap: false })
    .find(({ scriptName }) => scriptName && scriptName !== __filename && scriptName !== 'node:util');
  const file = frame?.scriptName ?? '';
  if (file.startsWith('node:')) return null;
  if (!frame || file.startsWith('[')) return ['', 0, 0];
  const path = file.startsWith('file:') ? fileURLToPath(file) : file;
  return [path, frame.lineNumber, frame.columnNumber];
}

const noted = new Set();
const objects = new WeakSet();
// Returns whether the regexp is the program's.
function note(regexp) {
  if (objects.has(regexp)) return true;
  const source = apply(sourceOf, regexp, []);
  const flags = apply(flagsOf, regexp, []);
  const key = `${flags}/${source}`;
  if (!noted.has(key)) {
    const caller = findCaller();
    if (!caller) return false;
    noted.add(key);
    const [path, line, column] = caller;
    const encode = (text) => encodeURIComponent(text.toWellFormed());
    writeSync(callers,
      `regexp-caller: /${flags} ${line} ${column} ${encode(path)} ${encode(source)}\n`);
  }
  objects.add(regexp);
  return true;
}

function run(regexp, subject) {
  trace(true);
  try {
    return apply(exec, regexp, [subject]);
  } finally {
    trace(false);
  }
}

// As V8 splits while exec is untouched. Otherwise it would start a match at every position.
function splitBySearching(regexp, subject, limit) {
  const searcher = new RegExp(regexp, regexp.global ? regexp.flags : `${regexp.flags}g`);
  const byCodePoints = regexp.unicode || regexp.unicodeSets;
  if (!limit || (!subject && run(searcher, subject))) return [];
  const pieces = [];
  let start = 0;
  while (searcher.lastIndex < subject.length && pieces.length < limit) {
    const match = run(searcher, subject);
    if (!match || match.index >= subject.length) break;
    if (searcher.lastIndex === start) {
      searcher.lastIndex += byCodePoints && subject.codePointAt(start) > 0xffff ? 2 : 1;
      continue;
    }
    pieces.push(subject.slice(start, match.index), ...match.slice(1));
    start = searcher.lastIndex;
  }
  pieces.push(subject.slice(start));
  return pieces.slice(0, limit);
}

const methods = {
  // test, match, replace and the others all come here once this is replaced.
  exec(subject) {
    return isRegExp(this) && note(this) ? run(this, `${subject}`) : apply(exec, this, [subject]);
  },
  split(subject, limit) {
    const isPlain = isRegExp(this) && this.constructor === RegExp && !this.sticky &&
      this.exec === methods.exec && typeof subject === 'string';
    return isPlain && note(this)
      ? splitBySearching(this, subject, (limit === undefined ? -1 : limit) >>> 0)
      : apply(split, this, [subject, limit]);
  },
};
wrap(prototype, 'exec', methods.exec);
wrap(prototype, Symbol.split, methods.split);

if (isMainThread) {
  process.on('worker', traceFromNowOn);
  for (const [owner, name] of [[vm, 'createContext'], [vm.Script.prototype, 'runInContext']]) {
    const original = owner[name];
    wrap(owner, name, function (...values) {
      traceFromNowOn();
      return apply(original, this, values);
    });
  }
  // V8 writes the trace to standard output, so the program's own goes to standard error.
  Object.defineProperty(process, 'stdout', { configurable: true, get: () => process.stderr });
}

// The program is not to see our flags, and a child that got them would write into the same trace.
const first = process.execArgv.indexOf('--regexp-interpret-all');
if (first >= 0) process.execArgv.splice(first, 3);
delete require.cache[__filename];

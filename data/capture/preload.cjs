// Node.js loads this before the program, in each process and thread. It writes the flags and the
// first caller of each regexp to the file that OPTSCOPE_CALLERS names.
//
// With OPTSCOPE_TRACE, V8 traces this process while one of the program's regexps runs. Otherwise a
// few subjects of each regexp go into a second file, and optscope traces the costly ones later.
// @ts-check
'use strict';
const { openSync, realpathSync, writeSync } = require('fs');
const { dirname, join } = require('path');
const { fileURLToPath } = require('url');
const { types: { isRegExp } } = require('util');
const vm = require('vm');
const { getEnvironmentData, isMainThread, setEnvironmentData } = require('worker_threads');

/**
 * A pattern with one set of flags.
 * @typedef {object} Entry
 * @property {string} source
 * @property {string} flags
 * @property {'unseen' | 'foreign' | 'noted'} state  foreign: so far only Node.js or a tool ran it
 * @property {number} calls
 * @property {number} longest  of the subjects that were saved
 * @property {number} slowestMs
 */
/** @typedef {{path: string, line: number, column: number}} Caller */

// Packages whose regexps are not the project's. The first kind runs none of the project's code.
const SEPARATE_TOOLS = ['npm', 'corepack', 'pnpm', 'yarn', '@yarnpkg', 'eslint', 'prettier', 'standard',
  'typescript', 'tsd', 'xo'];
const TEST_TOOLS = ['mocha', 'jest', '@jest', 'expect', 'vitest', '@vitest', 'vite-node', 'ava', 'tap', '@tapjs',
  'tape', 'jasmine', 'jasmine-core', 'uvu', 'qunit', 'c8', 'nyc', 'chai', 'should', 'sinon', 'ts-node', 'tsx',
  'ts-jest', 'babel-jest', 'pirates'];

const SHALLOW_FRAMES = 14;
const DEEP_FRAMES = 200;
// Of the time so far: at most this goes into asking again who runs a regexp that a tool ran first.
const RECHECK_SHARE = 0.2;
const FIRST_CALLS_SAVED = 16;
const SUBJECT_LENGTH_LEAST = 8;
const SUBJECT_LENGTH_MOST = 1 << 20;
const NOTICEABLE_MS = 0.02;
const STANDARD_OUTPUT = 1;

// The program may replace these, as fake timers do.
const { encodeURIComponent } = globalThis;
const { apply } = Reflect;
const now = performance.now.bind(performance);
const workingFolder = process.cwd();

const callersPath = process.env.OPTSCOPE_CALLERS ?? String(getEnvironmentData('OPTSCOPE_CALLERS') ?? '');
const isTraced = Boolean(process.env.OPTSCOPE_TRACE ?? getEnvironmentData('OPTSCOPE_TRACE'));
setEnvironmentData('OPTSCOPE_CALLERS', callersPath);
setEnvironmentData('OPTSCOPE_TRACE', isTraced);
delete process.env.OPTSCOPE_TRACE;

/** @param {string} path @returns {string} the package or scope that it lies in; '' for the project's own */
function packageOf(path) {
  const own = path.startsWith(`${workingFolder}/`) ? path.slice(workingFolder.length) : path;
  const at = own.lastIndexOf('/node_modules/');
  return at < 0 ? '' : own.slice(at + '/node_modules/'.length).split('/')[0];
}

/** @param {string} name @returns {boolean} */
function isTestTool(name) {
  return !isTraced && (TEST_TOOLS.includes(name) || name.startsWith('jest-'));
}

/** @returns {boolean} whether this process is a package manager or a linter */
function isSeparateTool() {
  let script;
  try {
    script = realpathSync(process.argv[1]);
  } catch {
    return false;
  }
  // Distributions and Corepack keep the package managers outside any node_modules.
  const isManager = ['npm', 'npx', 'pnpm', 'yarn'].some((name) =>
    [`${name}-cli.js`, `${name}.js`, `${name}.cjs`].some((file) => script.endsWith(`/bin/${file}`)));
  return isManager || script.includes('/.yarn/releases/') || SEPARATE_TOOLS.includes(packageOf(script));
}

// An Error of another context is ours alone. The program may have frozen its own, or given it a
// prepareStackTrace.
/** @type {(limit: number) => NodeJS.CallSite[]} */
let stackFrames = (limit) => {
  stackFrames = vm.runInNewContext(`
    Error.prepareStackTrace = (error, frames) => frames;
    (limit) => { Error.stackTraceLimit = limit; return new Error().stack; }`, undefined, __filename);
  return stackFrames(limit);
};

/** @param {number} limit @returns {Caller[]} the frames that have a file, from the innermost */
function callers(limit) {
  return [...stackFrames(limit)].flatMap((frame) => {
    const file = frame.getFileName();
    if (!file || file === __filename || file === 'node:vm') return [];
    const path = file.startsWith('file:') ? fileURLToPath(file) : file;
    return [{ path, line: frame.getLineNumber() ?? 0, column: frame.getColumnNumber() ?? 0 }];
  });
}

/** @returns {boolean} whether a library runs on behalf of a test tool, and not of the project */
function worksForTestTool() {
  const packages = callers(DEEP_FRAMES).filter(({ path }) => !path.startsWith('node:'))
    .map(({ path }) => packageOf(path));
  return Boolean(packages.find((name) => !name || isTestTool(name)));
}

/** Going through UTF-8 replaces half a surrogate pair. @param {string} text @returns {string} */
const encode = (text) => encodeURIComponent(Buffer.from(text).toString());

/** @param {string} path @returns {number | undefined} nothing if --permission forbids it, or optscope has ended */
function openToAppend(path) {
  try {
    return openSync(path, 'a', 0o600);
  } catch {
    return undefined;
  }
}

/** @type {number | undefined} */
let callersFile;
/** @type {number | undefined} */
let callsFile;
/** @type {Map<string, Entry[]>} by source */
const entries = new Map();
const foreignObjects = new WeakSet();
let recheckingMs = 0;

/** @param {Entry} entry @param {RegExp} regexp */
function identify(entry, regexp) {
  const [caller] = callers(SHALLOW_FRAMES);
  const owner = packageOf(caller?.path ?? '');
  entry.state = 'foreign';
  if (caller?.path.startsWith('node:') || isTestTool(owner)) foreignObjects.add(regexp);
  else if (!owner || isTraced || !worksForTestTool()) entry.state = 'noted';
  if (entry.state === 'foreign') return;
  // Code from the command line has a name such as [eval].
  const { path, line, column } = !caller || caller.path.startsWith('[') ? { path: '', line: 0, column: 0 } : caller;
  // What cannot go into its own file goes into the trace, which is read just as well.
  writeSync(callersFile ?? STANDARD_OUTPUT,
    `regexp-caller: /${entry.flags} ${line} ${column} ${encode(path)} ${encode(entry.source)}\n`);
}

/** @param {RegExp} regexp @param {string} source @param {string} flags @returns {Entry | undefined} if it is the program's */
function entryFor(regexp, source, flags) {
  const namesakes = entries.get(source) ?? [];
  let entry = namesakes.find((known) => known.flags === flags);
  if (!entry) {
    entry = { source, flags, state: 'unseen', calls: 0, longest: 0, slowestMs: NOTICEABLE_MS };
    entries.set(source, [...namesakes, entry]);
    identify(entry, regexp);
  } else if (entry.state === 'foreign' && !foreignObjects.has(regexp)) {
    const start = now();
    if (isTraced || recheckingMs < RECHECK_SHARE * start) identify(entry, regexp);
    recheckingMs += now() - start;
  }
  return entry.state === 'noted' ? entry : undefined;
}

// V8's flag is one for the whole process, and other threads cannot be followed. Once there are any,
// it stays on.
let staysOn = !isMainThread;
/** @param {boolean} on */
function trace(on) {
  if (staysOn) return;
  const no = on ? '' : 'no-';
  setFlagsFromString(`--${no}trace-regexp-bytecodes --${no}print-regexp-bytecode`);
}
/** @type {(flags: string) => void} */
const setFlagsFromString = isTraced ? require('v8').setFlagsFromString : () => {};

/** @template T @param {() => T} match @returns {T} */
function traced(match) {
  trace(true);
  try {
    return match();
  } finally {
    trace(false);
  }
}

/** @param {Entry} entry @param {string} subject @param {number} start */
function save(entry, subject, start) {
  if (callsFile === undefined) return;
  const text = subject.slice(start, start + SUBJECT_LENGTH_MOST);
  writeSync(callsFile, `/${entry.flags} ${encode(entry.source)} ${encode(text)}\n`);
}

/**
 * Saves the first subjects, and then each that is much longer or slower than all before it. The
 * length is known beforehand, so such a subject is saved even if the match never ends.
 * @template T @param {Entry} entry @param {string} subject @param {number} start @param {() => T} match
 * @returns {T}
 */
function sampled(entry, subject, start, match) {
  if (subject.length < SUBJECT_LENGTH_LEAST) return match();
  const isLong = subject.length > 2 * entry.longest;
  const isSaved = isLong || (!start && subject.length < 1024 && entry.calls++ < FIRST_CALLS_SAVED);
  // With the flag g, optscope finds all the matches from the start.
  const from = entry.flags.includes('y') ? start : 0;
  if (isLong) entry.longest = subject.length;
  if (isSaved) save(entry, subject, from);
  const before = now();
  const result = match();
  const elapsed = now() - before;
  // The first calls are slow because they compile the pattern.
  if (!isSaved && elapsed > entry.slowestMs) {
    entry.slowestMs = 1.5 * elapsed;
    save(entry, subject, from);
  }
  return result;
}

/** @param {any} owner @param {string | symbol} name @param {Function} replacement */
function wrap(owner, name, replacement) {
  const { name: ownName, length } = owner[name];
  Object.defineProperties(replacement, { name: { value: ownName }, length: { value: length } });
  Reflect.set(owner, name, replacement);
}

/**
 * As V8 splits while exec is untouched. Otherwise it would start a match at every position.
 * @param {RegExp} searcher  with the flag g
 * @param {string} subject @param {number} limit @param {string[]} pieces  empty
 * @param {() => RegExpExecArray | null} search
 * @returns {string[]}
 */
function splitBySearching(searcher, subject, limit, pieces, search) {
  const byCodePoints = searcher.flags.includes('u') || searcher.flags.includes('v');
  if (!limit || (!subject && search())) return pieces;
  let start = 0;
  while (searcher.lastIndex < subject.length && pieces.length < limit) {
    const match = search();
    if (!match || match.index >= subject.length) break;
    if (searcher.lastIndex === start) {
      searcher.lastIndex += byCodePoints && Number(subject.codePointAt(start)) > 0xffff ? 2 : 1;
      continue;
    }
    pieces.push(subject.slice(start, match.index), ...match.slice(1));
    start = searcher.lastIndex;
  }
  pieces.push(subject.slice(start));
  return pieces.slice(0, limit);
}

/** @param {RegExpConstructor} Regexp @param {ArrayConstructor} List  both of one context */
function watch(Regexp, List) {
  const { prototype } = Regexp;
  const { exec, [Symbol.split]: split } = prototype;
  /** @param {string} name @returns {() => any} */
  const getter = (name) => Object.getOwnPropertyDescriptor(prototype, name)?.get ?? String;
  const [sourceOf, flagsOf] = [getter('source'), getter('flags')];
  // Reading the flags is slow, and a replace() calls exec once for each match.
  /** @type {{regexp?: RegExp, source?: string, entry?: Entry}} */
  let latest = {};
  /** @param {unknown} regexp @returns {Entry | undefined} */
  function find(regexp) {
    if (regexp !== latest.regexp && !isRegExp(regexp)) return undefined;
    const source = apply(sourceOf, regexp, []);
    if (regexp === latest.regexp && source === latest.source && latest.entry) return latest.entry;
    const own = /** @type {RegExp} */ (regexp);
    latest = { regexp: own, source, entry: entryFor(own, source, apply(flagsOf, own, [])) };
    return latest.entry;
  }
  /** @param {Entry} entry @param {RegExp} regexp @param {string} subject @returns {RegExpExecArray | null} */
  function run(entry, regexp, subject) {
    const match = () => apply(exec, regexp, [subject]);
    const start = typeof regexp.lastIndex === 'number' ? regexp.lastIndex : 0;
    return isTraced ? traced(match) : sampled(entry, subject, start, match);
  }
  const methods = {
    // test, match, replace and the others all come here once this is replaced.
    /** @this {RegExp} @param {unknown} subject */
    exec(subject) {
      const entry = this ? find(this) : undefined;
      return entry ? run(entry, this, `${subject}`) : apply(exec, this, [subject]);
    },
    /** @this {RegExp} @param {unknown} subject @param {number} [limit] */
    split(subject, limit) {
      const isPlain = isRegExp(this) && this.constructor === Regexp && !this.sticky && this.exec === methods.exec;
      const entry = isPlain && typeof subject === 'string' ? find(this) : undefined;
      if (!entry) return apply(split, this, [subject, limit]);
      const searcher = new Regexp(this, this.global ? this.flags : `${this.flags}g`);
      return splitBySearching(searcher, `${subject}`, (limit === undefined ? -1 : limit) >>> 0, new List(),
        () => run(entry, searcher, `${subject}`));
    },
  };
  wrap(prototype, 'exec', methods.exec);
  wrap(prototype, Symbol.split, methods.split);
}

// Each context has its own RegExp, and Jest runs the tests in one.
function watchContexts() {
  const watched = new WeakSet();
  const builtIns = new vm.Script('[/./.constructor, [].constructor]');
  const { createContext, Script: { prototype: { runInContext } } } = vm;
  /** @param {vm.Context} context @returns {vm.Context} */
  function watchContext(context) {
    if (typeof context !== 'object' || !context || watched.has(context) || !vm.isContext(context)) return context;
    watched.add(context);
    const [Regexp, List] = apply(runInContext, builtIns, [context]);
    watch(Regexp, List);
    return context;
  }
  wrap(vm, 'createContext', (/** @type {any[]} */ ...values) => watchContext(apply(createContext, vm, values)));
  wrap(vm.Script.prototype, 'runInContext', {
    /** @param {vm.Context} context @param {object} options */
    runInContext(context, options) {
      return apply(runInContext, this, [watchContext(context), options]);
    },
  }.runInContext);
}

function startTracing() {
  writeSync(STANDARD_OUTPUT, 'regexp-capture: complete\n');
  process.on('worker', () => {
    trace(true);
    staysOn = true;
  });
  // V8 writes the trace to standard output, so the program's own goes to standard error.
  Object.defineProperty(process, 'stdout', { configurable: true, get: () => process.stderr });
  // The program is not to see our flag, and its children are not to get it.
  const flag = process.execArgv.indexOf('--regexp-interpret-all');
  if (flag >= 0) process.execArgv.splice(flag, 1);
}

function start() {
  callersFile = openToAppend(callersPath);
  if (isTraced && isMainThread) startTracing();
  if (!isTraced) {
    if (callersFile === undefined) return;
    callsFile = openToAppend(join(dirname(callersPath), 'node.calls'));
    writeSync(callersFile, 'regexp-capture: complete\n');
  }
  stackFrames(0);
  watch(RegExp, Array);
  watchContexts();
}

if (callersPath && (isTraced || !isSeparateTool())) start();
delete require.cache[__filename];

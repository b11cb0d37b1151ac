// Usage: node patterns.cjs OPTSCOPE FOLDER
//
// Judges the regexps of popular npm packages with optscope and with recheck's JavaScript backend,
// and times V8 on the subject of every alarm. The packages are installed in FOLDER. So are
// recheck's answers, which take minutes; delete recheck.json there to have them made again.
'use strict';
const { execFileSync } = require('child_process');
const fs = require('fs');
const { createRequire } = require('module');
const path = require('path');
const vm = require('vm');

const PACKAGES = `ajv@8.21.0 axios@1.23.0 chalk@5.6.2 commander@14.0.3 dayjs@1.11.23 express@5.3.0
  handlebars@4.7.10 js-yaml@5.6.2 lodash@4.18.1 markdown-it@15.2.2 marked@18.4.5
  minimatch@11.0.31 moment@2.31.0 postcss@8.5.35 qs@6.17.2 semver@7.8.6
  ua-parser-js@2.0.11 uuid@14.0.3 validator@13.15.35 yargs@18.2.1`.split(/\s+/);
const TOOLS = ['recheck@4.5.0', 'acorn@8'];
const RECHECK_TIMEOUT_MS = 1000;
// A subject is slow if V8 needs this long before it is this many characters long, and then needs
// much more for twice as many.
const SLOW_MS = 10;
const LENGTH_MOST = 200000;
const SUPERLINEAR_RATIO = 3;

/** @typedef {{source: string, flags: string}} Pattern */
/** @typedef {(rounds: number) => string} Subject */
/** @typedef {{verdict: 'slow' | 'linear' | 'undecided', subject?: Subject}} Answer */

const [optscope, folder] = process.argv.slice(2).map((name) => path.resolve(name));
const load = createRequire(path.join(folder, 'index.js'));

/** @param {string} place @returns {string[]} its scripts, but for tests, bundles and translations */
function scriptsIn(place) {
  return fs.readdirSync(place, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.[cm]?js$/.test(name))
    .filter((name) => !/(^|\/)(tests?|locales?|min|node_modules)\/|\.(min|pack)\./.test(name))
    .map((name) => path.join(place, name))
    .filter((file) => fs.statSync(file).isFile());
}

/** @returns {Pattern[]} the literals, and what the packages construct while they load */
function collect() {
  /** @type {Map<string, Pattern>} */
  const found = new Map();
  const add = (/** @type {RegExp} */ { source, flags }) =>
    found.set(`${flags}/${source}`, { source, flags });
  const names = PACKAGES.map((name) => name.split('@')[0]);
  for (const file of names.flatMap((name) => scriptsIn(path.join(folder, 'node_modules', name))))
    for (const token of load('acorn').tokenizer(fs.readFileSync(file, 'utf8'), { ecmaVersion: 'latest' }))
      if (token.type.label === 'regexp') add(token.value.value);
  const original = RegExp;
  globalThis.RegExp = new Proxy(original, {
    construct(target, values) {
      const made = Reflect.construct(target, values);
      add(made);
      return made;
    },
  });
  names.forEach((name) => load(name));
  globalThis.RegExp = original;
  return [...found.values()];
}

/** @param {Pattern[]} patterns @returns {{answers: Answer[], seconds: number}} */
function askRecheck(patterns) {
  const file = path.join(folder, 'recheck.json');
  if (!fs.existsSync(file)) {
    process.env.RECHECK_SYNC_BACKEND = 'pure';
    const { checkSync } = load('recheck');
    const before = process.cpuUsage();
    const results = patterns.map(({ source, flags }) => {
      const { status, attack } = checkSync(source, flags, { timeout: RECHECK_TIMEOUT_MS });
      return { status, pumps: attack?.pumps, suffix: attack?.suffix };
    });
    fs.writeFileSync(file, JSON.stringify({ results, seconds: process.cpuUsage(before).user / 1e6 }));
  }
  const { results, seconds } = JSON.parse(fs.readFileSync(file, 'utf8'));
  const verdicts = { vulnerable: 'slow', safe: 'linear', unknown: 'undecided' };
  const answers = results.map(({ status, pumps, suffix }) => ({
    verdict: verdicts[status],
    subject: (/** @type {number} */ rounds) =>
      pumps.map(({ prefix, pump, bias }) => prefix + pump.repeat(rounds + bias)).join('') + suffix,
  }));
  return { answers, seconds };
}

/** @param {Pattern[]} patterns @param {string} columns @returns {{rows: any[], seconds: number}} */
function report(patterns, columns) {
  const file = path.join(folder, 'all.callers');
  const log = path.join(folder, 'time');
  // An empty group keeps patterns apart that differ only in their flags.
  const lines = patterns.map(({ source, flags }, index) => {
    const namesakes = patterns.slice(0, index).filter((other) => other.source === source).length;
    const text = encodeURIComponent((source + '(?:)'.repeat(namesakes)).toWellFormed());
    return `regexp-caller: /${flags} ${index + 1} 1 all.js ${text}\n`;
  });
  fs.writeFileSync(file, `regexp-capture: patterns\n${lines.join('')}`);
  const output = execFileSync('time', ['-f', '%U', '-o', log, optscope, '--report', 'patterns', '--format',
    'json', '--columns', `caller,${columns}`, file], { encoding: 'utf8', maxBuffer: 1e9 });
  const rows = [];
  for (const row of JSON.parse(output).rows) rows[row.caller.split(':')[1] - 1] = row;
  return { rows, seconds: Number(fs.readFileSync(log, 'utf8')) };
}

/** @param {any} row @returns {Answer} */
function answerOf(row) {
  if (!row.worst_growth) return { verdict: 'undecided' };
  if (row.worst_growth === 'linear') return { verdict: 'linear' };
  return { verdict: 'slow', subject: (n) => row.slow_prefix + row.slow_repeat.repeat(n) + row.slow_suffix };
}

const context = vm.createContext();
const matching = new vm.Script('regexp.lastIndex = 0; text.replace(regexp, "")');

/** @param {RegExp} regexp @param {string} text @returns {number} CPU time, in milliseconds */
function time(regexp, text) {
  Object.assign(context, { regexp, text });
  const before = process.cpuUsage();
  try {
    matching.runInContext(context, { timeout: 50 * SLOW_MS });
  } catch {
    return Infinity;
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e3;
}

/** @param {Pattern} pattern @param {Subject} subject @returns {boolean} */
function isSlowInV8({ source, flags }, subject) {
  const regexp = new RegExp(source, flags);
  for (let rounds = 4; subject(rounds).length < LENGTH_MOST; rounds *= 2) {
    if (time(regexp, subject(rounds)) < SLOW_MS) continue;
    const now = time(regexp, subject(rounds));
    const half = Math.min(time(regexp, subject(rounds / 2)), time(regexp, subject(rounds / 2)));
    if (now > SUPERLINEAR_RATIO * half) return true;
  }
  return false;
}

/** @param {Pattern} pattern @param {any} row @returns {number} V8's seconds at the length given for one */
function secondsAtLength({ source, flags }, row) {
  const regexp = new RegExp(source, flags);
  const fixed = row.slow_prefix.length + row.slow_suffix.length;
  const rounds = Math.round((row.slow_length - fixed) / row.slow_repeat.length);
  // A tenth of the length takes a hundredth of the time, where the growth is quadratic.
  const text = row.slow_prefix + row.slow_repeat.repeat(rounds / 10) + row.slow_suffix;
  return Math.min(time(regexp, text), time(regexp, text)) * 100 / 1e3;
}

/** @param {string} what @param {string | number} figure */
function show(what, figure) {
  console.log(`  ${what.padEnd(52)} ${figure}`);
}

/** @param {string} name @param {Pattern[]} patterns @param {Answer[]} answers @returns {boolean[]} */
function settle(name, patterns, answers) {
  const slow = answers.map(({ verdict, subject }, i) => verdict === 'slow' && isSlowInV8(patterns[i], subject));
  console.log(name);
  for (const verdict of ['linear', 'undecided', 'slow'])
    show(verdict, answers.filter((answer) => answer.verdict === verdict).length);
  show('of those, slow in V8 on the subject given', slow.filter(Boolean).length);
  return slow;
}

function main() {
  if (!fs.existsSync(path.join(folder, 'node_modules')))
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--omit=optional', ...PACKAGES,
      ...TOOLS], { stdio: 'inherit' });
  const patterns = collect();
  console.log(`${patterns.length} regexps of ${PACKAGES.length} packages, on Node.js ${process.version}`);
  const theirs = askRecheck(patterns);
  const judged = report(patterns, 'worst_growth,slow_prefix,slow_repeat,slow_suffix,slow_length');
  const ours = judged.rows.map(answerOf);
  const weProved = settle('optscope', patterns, ours);
  const theyProved = settle('recheck', patterns, theirs.answers);
  /** @param {string} what @param {(index: number) => boolean} holds */
  const list = (what, holds) => {
    const chosen = patterns.filter((_, index) => holds(index));
    show(what, chosen.length);
    chosen.forEach(({ source, flags }) => console.log(`      /${source.slice(0, 200)}/${flags}`));
  };
  console.log('compared');
  list('false alarms of optscope', (i) => ours[i].verdict === 'slow' && !weProved[i]);
  list('slow by recheck, and linear by optscope', (i) => theyProved[i] && ours[i].verdict === 'linear');
  list('slow by recheck, and undecided by optscope', (i) => theyProved[i] && ours[i].verdict === 'undecided');
  for (const verdict of ['linear', 'undecided'])
    show(`slow by optscope, and ${verdict} by recheck`,
      patterns.filter((_, i) => weProved[i] && theirs.answers[i].verdict === verdict).length);
  show('CPU time of recheck', `${(theirs.seconds / judged.seconds).toFixed(0)} x optscope`);
  show('slow patterns with a rewrite', report(patterns, 'rewrite').rows.filter((row) => row.rewrite).length);
  const seconds = judged.rows.flatMap((row, i) =>
    row.worst_growth === 'quadratic' ? [secondsAtLength(patterns[i], row)] : []).sort((a, b) => a - b);
  show('"1 s" of quadratic patterns in V8: 10%, 50%, 90%',
    [0.1, 0.5, 0.9].map((share) => `${seconds[Math.floor(share * seconds.length)].toFixed(2)} s`).join(', '));
}

main();

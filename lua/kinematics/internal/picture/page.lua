--- The markup and the style of the replay page.
local page = {}

--- Replaces each `{{name}}`. What goes in is not looked at again.
---@param template string
---@param values table<string, any>
---@return string
function page.fill(template, values) return (template:gsub("{{(%a+)}}", values)) end

page.HTML = [[
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{{title}}</title>
<style>
{{style}}</style>
</head>
<body>
<header><h1>{{title}}</h1><p>{{caption}}</p></header>
<noscript>The replay needs JavaScript.</noscript>
{{panels}}
<div id="controls">
  <button id="back" title="One tick back (left arrow)" aria-label="One tick back">&lsaquo;</button>
  <button id="play" title="Play or pause (space)">Play</button>
  <button id="forward" title="One tick on (right arrow)" aria-label="One tick on">&rsaquo;</button>
  <input id="scrub" type="range" min="0" max="{{ticks}}" value="0" aria-label="Tick" autocomplete="off">
  <select id="speed" aria-label="Speed">
    <option value="0.1">0.1&times;</option><option value="0.25">0.25&times;</option>
    <option value="0.5">0.5&times;</option><option value="1" selected>1&times;</option>
    <option value="4">4&times;</option>
  </select>
  <button id="out" title="Zoom out (-)" aria-label="Zoom out">&minus;</button>
  <button id="in" title="Zoom in (+)" aria-label="Zoom in">+</button>
  <select id="body" aria-label="Body to follow"></select>
</div>
<dl>
  <div><dt>tick</dt><dd><span id="tick"></span> <small>of {{ticks}}, <span id="time"></span> s</small></dd></div>
  <div><dt>position</dt><dd id="position"></dd></div>
  <div><dt>velocity</dt><dd id="velocity"></dd></div>
  <div class="scene"><dt>input</dt><dd id="input"></dd></div>
  <div class="scene"><dt>status</dt><dd id="status"></dd></div>
  <div class="wide"><dt>contacts</dt><dd id="contacts"></dd></div>
</dl>
<footer>Space plays. Left and right arrows step, by ten ticks with Shift. + and &minus; zoom.</footer>
<script type="application/json" id="data">{{data}}</script>
<script>
{{script}}</script>
</body>
</html>
]]

page.PANEL = [[
<figure><figcaption>{{caption}}</figcaption>
<svg stroke-linejoin="round" role="img" aria-label="The level">
{{still}}
<path class="trail"/>
{{looks}}
<path class="heading"/><path class="touch"/>
</svg></figure>]]

page.STYLE = [[
:root { color-scheme: dark; }
body { max-width: 1000px; margin: 0 auto; padding: 20px; background: {{page}}; color: {{text}}; font: 13px {{font}}; }
header { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: baseline; margin-bottom: 12px; }
h1, p { margin: 0; overflow-wrap: anywhere; }
h1 { font-size: 16px; font-weight: 600; }
p, dt, small, figcaption, footer { color: {{faint}}; font-size: 11px; }
figure { margin: 0 0 10px; }
figcaption:not(:empty) { margin-bottom: 4px; }
svg { display: block; width: 100%; border-radius: 8px; background: {{sky}}; }
.trail, .heading, .touch { fill: none; stroke-linecap: round; vector-effect: non-scaling-stroke; }
.trail { stroke: {{path}}; stroke-width: 1.75; }
.heading { stroke: {{goal}}; stroke-width: 1.5; }
.touch { stroke: {{contact}}; stroke-width: 2.5; }
#controls { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
button, select {
  height: 32px; min-width: 32px; max-width: 200px; border: 0; border-radius: 6px; padding: 0 8px;
  background: {{grid}}; color: inherit; font: inherit; cursor: pointer;
}
button:hover, select:hover { background: {{solid}}; }
#play { width: 68px; background: {{player}}; color: {{page}}; font-weight: 600; }
#scrub { flex: 1; min-width: 140px; margin: 0 8px; accent-color: {{player}}; }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(170px, 1fr)); gap: 12px; margin: 16px 0; }
dd { margin: 3px 0 0; white-space: pre-line; }
.wide { grid-column: 1 / -1; min-height: 5em; }
#status.won { color: {{goal}}; }
#status.dead { color: {{hazard}}; }
]]

return page

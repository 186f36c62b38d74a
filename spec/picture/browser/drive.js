// Works a replay page through its controls alone, compares what it shows with `expected`, and leaves a verdict.
/* global expected */
(async () => {
  const element = (id) => document.getElementById(id);
  const text = (id) => element(id).textContent;
  const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const last = expected.frames.length - 1;
  let checks = 0;

  function check(condition, what) {
    checks++;
    if (!condition) throw new Error(`at tick ${text("tick")}: ${what}`);
  }

  function near(shown, wanted, what, tolerance = 0.00051) {
    const agree = shown.length === wanted.length && shown.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
    check(agree, `${what} is ${shown}, and should be ${wanted}`);
  }

  const numbers = (string) => string.split(",").map(Number);
  const drawings = (svg, id) => [...svg.querySelectorAll(`[data-entity="${id}"]`)]
    .filter((drawing) => getComputedStyle(drawing).display !== "none");

  // Where the browser has laid a drawing out, in the level's units.
  function boxOnScreen(svg, drawing) {
    const { left, top, right, bottom } = drawing.querySelector("path").getBoundingClientRect();
    const [from, to] = [[left, top], [right, bottom]]
      .map((corner) => new DOMPoint(...corner).matrixTransform(svg.getScreenCTM().inverse()));
    return [(from.x + to.x) / 2, (from.y + to.y) / 2, to.x - from.x, to.y - from.y];
  }

  // The middle and size of a box in 2D, from above, and from the side.
  function boxInView({ position: [x, y, z], size: [w, h, d] }, view) {
    if (z === undefined) return [x + w / 2, y + h / 2, w, h];
    return view === 0 ? [x, z, w, d] : [x, -y, w, h];
  }

  function checkDrawings(frame) {
    const views = document.querySelectorAll("figure svg");
    check(views.length === frame.position.length - 1, `there are ${views.length} views`);
    views.forEach((svg, view) => {
      for (const box of frame.boxes) {
        const shown = drawings(svg, box.id), count = box.exact ? 4 : 2;
        check(shown.length === 1, `entity ${box.id} is drawn ${shown.length} times`);
        const wanted = boxInView(box, view).slice(0, count);
        near(boxOnScreen(svg, shown[0]).slice(0, count), wanted, `the drawing of entity ${box.id}`, 0.02);
      }
      for (const { id } of frame.hidden) check(drawings(svg, id).length === 0, `entity ${id} is still drawn`);

      const player = drawings(svg, frame.boxes[0].id)[0].getBoundingClientRect(), stage = svg.getBoundingClientRect();
      const inSight = player.left >= stage.left && player.right <= stage.right
        && player.top >= stage.top && player.bottom <= stage.bottom;
      check(inSight, "the player is out of sight");
    });
  }

  function checkTick(tick) {
    const frame = expected.frames[tick];
    check(text("tick") === String(tick) && element("scrub").value === String(tick), `the tick should be ${tick}`);
    near([Number(text("time"))], [tick * expected.dt], "the time");
    near(numbers(text("position")), frame.position, "the position");
    near(numbers(text("velocity")), frame.velocity, "the velocity");
    check(text("status") === frame.status, `the status should be ${frame.status}`);

    const lines = text("contacts") === "none" ? [] : text("contacts").split("\n");
    check(lines.length === frame.contacts.length, `there should be ${frame.contacts.length} contacts`);
    frame.contacts.forEach(({ side, id, normal }, index) => {
      const [, shownSide, shownId, shownNormal] = lines[index].match(/^(\w+): .* (\d+), normal (.*)$/) ?? [];
      check(shownSide === side && Number(shownId) === id, `"${lines[index]}" should be the ${side}, entity ${id}`);
      near(numbers(shownNormal), normal, "the normal");
    });
    checkDrawings(frame);
  }

  function scrub(tick) {
    element("scrub").value = tick;
    element("scrub").dispatchEvent(new Event("input", { bubbles: true }));
  }

  function press(key, shiftKey) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
  }

  function checkScrubbingAndStepping() {
    checkTick(7); // from the address
    for (let tick = last; tick >= 0; tick--) {
      scrub(tick);
      checkTick(tick);
    }
    const click = (id) => () => element(id).click();
    const moves = [
      [click("back"), 0], [click("forward"), 1], [click("forward"), 2], [click("back"), 1],
      [() => press("ArrowRight", true), 11], [() => press("ArrowLeft"), 10],
      [() => press("End"), last], [click("forward"), last], [() => press("Home"), 0],
    ];
    for (const [move, tick] of moves) {
      move();
      checkTick(tick);
    }
  }

  async function checkPlaying() {
    element("play").click();
    await wait(500);
    check(text("play") === "Pause", "the button does not offer to pause");
    press(" ");
    const tick = Number(text("tick"));
    near([tick], [0.5 / expected.dt], "the tick after half a second", 2);
    await wait(500);
    checkTick(tick);

    element("speed").value = "4";
    element("play").click();
    await wait((last * expected.dt * 1000) / 4 + 100);
    checkTick(last);
    check(text("play") === "Play", "it does not stop at the end");
    element("play").click();
    checkTick(0);
    scrub(20);
    await wait(500);
    checkTick(20);
  }

  function checkZooming() {
    const width = () => document.querySelector("figure svg").viewBox.baseVal.width, before = width();
    element("in").click();
    near([width()], [before / 2], "the width in view", 0.01);
    checkTick(20);
    element("out").click();
    near([width()], [before], "the width in view", 0.01);
  }

  const verdict = document.createElement("output");
  try {
    check(document.querySelector("h1").textContent === expected.title, "the title is not the file's name");
    check(!document.querySelector("img, b"), "a name has become markup");
    check(performance.getEntriesByType("resource").length === 0, "the page loads other files");
    checkScrubbingAndStepping();
    await checkPlaying();
    checkZooming();
    verdict.textContent = `passed ${checks} checks over ${last} ticks`;
  } catch (error) {
    verdict.textContent = `failed ${error.message}`;
  }
  document.body.append(verdict);
})();

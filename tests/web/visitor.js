/** What a person does on the page, and sees there. */
export class Visitor {
  #home;

  constructor(page, home) {
    this.page = page;
    this.#home = home;
  }

  visit(fields) {
    return this.page.goto(`${this.#home}?${new URLSearchParams(fields)}`);
  }

  point(name) {
    return this.page.locator(`[data-point="${name}"]`);
  }

  /** Waits until the board has caught up with that many whole turns. */
  atPly(plies) {
    return this.page.locator(`.stage[data-ply="${plies}"][aria-busy="false"]`).waitFor();
  }

  /** Waits until there is a board, and nothing on the page waits for the server. */
  settled() {
    return this.page.locator('main:has(.stage):not(:has([aria-busy="true"]))').waitFor();
  }

  async analysed(plies) {
    await this.atPly(plies);
    await this.settled();
  }

  async click(...points) {
    for (const point of points) {
      await this.#boardReady();
      await this.point(point).click();
    }
  }

  async drag(from, to) {
    await this.#boardReady();
    await this.point(from).dragTo(this.point(to));
  }

  #boardReady() {
    return this.page.locator('.stage[aria-busy="false"]').waitFor();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click();
  }

  tab(name) {
    return this.page.getByRole("link", { name, exact: true }).click();
  }

  choose(group, option) {
    return this.page.getByRole("group", { name: group }).getByLabel(option).check();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(moves, label = "Type a move") {
    await this.page.getByLabel(label).fill(moves);
    await this.keys("Enter");
  }

  /** Pastes wherever the focus is. */
  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.keys("ControlOrMeta+V");
  }

  async import(text) {
    await this.page.getByLabel("Paste a game or a position").fill(text);
    await this.press("Import");
  }

  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  seesNo(text) {
    return this.page.getByText(text).filter({ visible: true }).waitFor({ state: "detached" });
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  /** The points on which that colour stands, as a screen reader is told them. */
  async stones(color) {
    const points = this.page.locator(`[data-point][aria-label*="${color} stone"]`);
    return (await points.evaluateAll((all) => all.map(({ dataset }) => dataset.point))).sort();
  }

  /** The signs on the board, by their point or slide. */
  marks() {
    return this.page
      .locator("[data-mark]")
      .evaluateAll((all) => Object.fromEntries(all.map((m) => [m.dataset.mark, m.textContent])));
  }

  /** Opens files from their texts, by name. */
  openFiles(texts) {
    const file = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    return this.page.setInputFiles("main [type=file]", Object.entries(texts).map(file));
  }

  /** Whether all of an element's height is in the window, with nothing over its middle. */
  inView(selector) {
    return this.page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const { top, bottom, x, width } = element.getBoundingClientRect();
        const above = document.elementFromPoint(x + width / 2, (top + bottom) / 2);
        return top >= -1 && bottom <= innerHeight + 1 && element.contains(above);
      });
  }

  async savedRecord() {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press("Save record"),
    ]);
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  }

  /** The fields of the address. That of the editor follows when the server has answered. */
  async fields() {
    await this.page.locator('.editor .notation[aria-busy="true"]').waitFor({ state: "detached" });
    const query = await this.page.evaluate(() => location.search || location.hash.slice(1));
    return Object.fromEntries(new URLSearchParams(query));
  }

  async field(name) {
    return (await this.fields())[name];
  }
}

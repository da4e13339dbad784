// Languages, themes and the sizes of screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { five, serve, three } from "./harness.js";

const { open } = serve("three-end", "five-100");
const french = { locale: "fr-FR" };

test("language and theme follow the browser, and a choice lasts", async (t) => {
  const user = await open(t, { ...three, moves: "b2" }, { ...french, colorScheme: "dark" });
  const isDark = () =>
    user.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 99);
  await user.sees("Les Blancs gagnent");
  assert(await isDark());
  await user.page.getByLabel("Langue").selectOption("en");
  await user.press("Switch between light and dark");
  await user.page.reload();
  await user.sees("Black to move · 8 plies to the end");
  assert.equal(await user.page.getAttribute("html", "lang"), "en");
  assert(!(await isDark()));
});

test("the errors that a player meets are in French", async (t) => {
  const user = await open(t, { ...five, moves: "a5 a5" }, french);
  await user.sees("a5 n’est pas permis : a5 est occupé");
  await user.type("bonjour", "Saisir un coup");
  await user.sees("« bonjour » n’est pas un coup");
  await user.page.getByLabel("Coller une partie").fill("1. a5 b4 2. a5-c5");
  await user.press("Importer");
  await user.sees(/il reste des pions à poser \(.*ligne 1/);
  await user.page
    .getByLabel("Coller une partie")
    .fill("1. a5 b4\nPerhaps b2 was better than that\n2. c5");
  await user.press("Importer");
  await user.sees(/b2 est dans un commentaire.*ligne 2/);
  await user.page.getByLabel("Coller une partie").fill('[Variant "nine"]\n1. d6 *');
  await user.press("Importer");
  await user.sees(/de la base.: un autre plateau, 9 pions par camp, saut à trois pions \(partie 1/);
  await user.tab("Éditeur");
  await user.click("a5");
  await user.sees("Le trait doit être aux Noirs");
  await user.page.getByLabel("Position", { exact: true }).fill("WW w 9 9");
  await user.sees("Cette position est illisible");
  await user.visit({ db: "nowhere" });
  await user.sees("Aucune base ne s’appelle « nowhere »");
});

for (const [width, height] of [
  [320, 568],
  [390, 664],
  [844, 340],
  [1200, 700],
]) {
  test(`at ${width} by ${height} the board is in view with the verdict, or a chosen mistake`, async (t) => {
    const screen = { viewport: { width, height }, hasTouch: true, isMobile: width < 1000 };
    const user = await open(t, { ...three, moves: "a1" }, { ...screen, ...french });
    const assertInView = async (...selectors) => {
      assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), width);
      for (const selector of selectors) {
        const box = await user.page.locator(selector).boundingBox();
        assert(box.y >= 0 && box.y + box.height <= height, `${selector}: ${JSON.stringify(box)}`);
      }
    };
    await user.analysed(1);
    await user.point("b2").tap();
    await user.analysed(2);
    await assertInView(".board", ".verdict");

    const bin = await user.button("Supprimer ce coup et la suite").boundingBox();
    for (const step of await user.page.locator(".steps button").all()) {
      const { x, y } = await step.boundingBox();
      assert(Math.hypot(x - bin.x, y - bin.y) > 2 * bin.width);
    }
    await user.page.locator(".mistakes li > button").tap();
    await user.analysed(0);
    await user.sees("1. a1? laisse échapper le gain");
    await assertInView(".board", ".verdict", ".position-note strong");
    await user.page.getByText("Ce que disent les nombres").tap();
    await user.sees("compte les demi-coups jusqu’à la fin");

    for (const [tab, text, ...parts] of [
      ["Problèmes", "Un seul coup gagne", ".board", ".message"],
      ["Éditeur", "Les Blancs gagnent", ".board", ".verdict"],
      ["Statistiques", "Secteurs résolus"],
      ["Jouer", "Adversaire"],
    ]) {
      await user.page.getByRole("link", { name: tab }).tap();
      await user.sees(text);
      await assertInView(...parts);
    }
    await user.button("Commencer").tap();
    await user.sees("Trait aux Blancs");
    await assertInView(".board", ".message");
  });
}

for (const [width, height] of [
  [360, 640],
  [844, 340],
]) {
  test(`at ${width} by ${height} what a tap changes comes into view`, async (t) => {
    const screen = { viewport: { width, height }, hasTouch: true, isMobile: true };
    const user = await open(t, three, screen);
    await user.import("1. a1 b2 *\n\n1. b2 a1 *");
    await user.button("Summary").tap();
    await user.page.locator(".pitfalls button").scrollIntoViewIfNeeded();
    assert(await user.inView(".summary h3"));
    assert(await user.inView(".summary tbody th"));
    await user.page.locator(".move-list .ply").first().tap();
    await user.analysed(1);
    assert(await user.inView(".board"));
    await user.page.locator(".move-table tbody th").last().tap();
    await user.analysed(2);
    assert(await user.inView(".board"));

    await user.visit({ ...five, view: "statistics" });
    await user.page.locator(".matrix button").first().tap();
    assert(await user.inView(".sector h2"));
  });
}

test("a double click on Start selects nothing, and arrows step after the menu was used", async (t) => {
  const user = await open(t, { ...three, view: "play" });
  await user.button("Start").dblclick();
  await user.analysed(0);
  assert.equal(await user.page.evaluate(() => `${getSelection()}`), "");

  await user.paste("1. a1 b2 *\n\n1. b2 a1 *");
  await user.page.getByLabel("2 games").focus();
  await user.page.getByLabel("2 games").selectOption({ index: 1 });
  await user.keys("ArrowLeft");
  assert.deepEqual(await user.fields(), { ...three, moves: "b2 a1", ply: "1" });
});

// The sheet of a site's page that shows what the device keeps.

export const asApp = { serviceWorkers: "allow" };
export const kept = "It works with no network";

/** The part of the sheet that is about one copy. It opens the sheet whenever that is closed. */
export async function copyOf(user, { db }) {
  const row = user.page.getByRole("group", { name: db, exact: true });
  const open = async () => {
    if (await user.page.locator(".device").isVisible()) return;
    await user.press("Offline and on this device");
  };
  await open();
  return {
    press: (name) => open().then(() => row.getByRole("button", { name, exact: true }).click()),
    sees: (text) => open().then(() => row.getByText(text).waitFor()),
    bytes: () => row.locator("progress").evaluate(({ value }) => value),
  };
}

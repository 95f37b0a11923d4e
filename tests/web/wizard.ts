// The steps of registering a release, as several tests take them.
import type { Locator, Page } from "@playwright/test";
import { expect } from "./harness";

export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole("button", { name, exact: true });

export const combobox = (page: Page, name: string): Locator => page.getByRole("combobox", { name, exact: true });

/** The text of each cell of a table's body, by rows. Use it with expect.poll. */
export function cellsOf(table: Locator): Promise<string[][]> {
  return table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent.trim())));
}

/** Opens a combobox, and clicks the option that starts with this word. */
export async function choose(page: Page, name: string, option: string): Promise<void> {
  await combobox(page, name).click();
  await page.getByRole("option").getByText(option, { exact: true }).click();
}

export async function typeInto(field: Locator, text: string): Promise<void> {
  await field.click();
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

/** From the list of sources to the signature. */
export async function readData(page: Page, source: string, file: string): Promise<void> {
  await button(page, "Register a release").click();
  await typeInto(combobox(page, "Source"), source);
  await choose(page, "Location", file);
  await button(page, "Read the data").click();
  await expect(page.getByRole("table", { name: "The signature of" })).toBeVisible();
}

/** From the impact to the source's page. */
export async function confirm(page: Page, version: string): Promise<void> {
  await button(page, "Continue").click();
  await button(page, "Register the release").click();
  await expect(page.getByRole("listitem", { name: `Release ${version}` })).toBeVisible();
}

import axe from "axe-core";
import type { Page } from "./page";

declare global {
  interface Window {
    axe?: typeof axe;
  }
}

/** What axe finds against WCAG 2.1 AA in the page as it stands, a line for each element. */
export async function violations(page: Page): Promise<string[]> {
  if (!(await page.session.evaluate(() => "axe" in window)))
    await page.session.driver.executeScript(`${axe.source};return 0`);
  return page.session.evaluate(async () => {
    const found = await window.axe?.run({
      runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
      resultTypes: ["violations"],
      preload: false,
    });
    return (found?.violations ?? []).flatMap(({ id, nodes }) =>
      nodes.map(({ html, any }) => `${id}: ${html.slice(0, 140)} ${any[0]?.message ?? ""}`),
    );
  });
}

/** Controls and headings that reach beyond the window's sides, or whose own text is cut off without an ellipsis. */
export function clipped(page: Page): Promise<string[]> {
  return page.session.evaluate(() =>
    [...document.querySelectorAll<HTMLElement>(".button, [role=radio], h1, h2, .pane-header, .pane-body, .dialog")]
      .filter((element) => {
        const { left, right, width } = element.getBoundingClientRect();
        const overflows =
          element.scrollWidth > element.clientWidth + 1 && getComputedStyle(element).textOverflow !== "ellipsis";
        return width > 0 && (left < 0 || right > innerWidth + 1 || overflows);
      })
      .map((element) => element.outerHTML.slice(0, 140)),
  );
}

import { Page } from "../../support/page";
import { startChromium, type Chromium } from "./chromium";

/** Somebody with a browser of their own, which knows nothing of the owner's. */
export class Visitor extends Page {
  private constructor(readonly session: Chromium) {
    super();
  }

  static async start(downloads: string): Promise<Visitor> {
    return new Visitor(await startChromium(downloads));
  }

  /** Loads the page anew, even where only the fragment differs. */
  async visit(url: string): Promise<void> {
    await this.session.driver.get("about:blank");
    await this.session.driver.get(url);
  }

  close(): Promise<void> {
    return this.session.close();
  }
}

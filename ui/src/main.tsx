import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/surfaces.css";
import "./styles/layouts.css";
import "./styles/feedback.css";

import { focusManager, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startSession } from "./api/browser/session";
import { queryClient } from "./api/queries";
import { IN_BROWSER } from "./api/transport";
import { limitContextMenu } from "./lib/contextMenu";
import { App } from "./shell/App";
import { SignIn } from "./shell/SignIn";
import { applyPreferences } from "./state/preferences";

applyPreferences();
if (IN_BROWSER) startSession();
else limitContextMenu();

// Files may have been edited in another program, which leaves this window visible but without focus.
window.addEventListener("focus", () => focusManager.onFocus());

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <App />
        {IN_BROWSER && <SignIn />}
      </QueryClientProvider>
    </StrictMode>,
  );
}

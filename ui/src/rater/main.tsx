// The page that a rater's link opens. It knows that link's token and no other.

import "../styles/tokens.css";
import "../styles/base.css";
import "../styles/controls.css";
import "../styles/surfaces.css";
import "../styles/feedback.css";
import "./rater.css";

import { createRoot } from "react-dom/client";
import { looksLikeToken } from "../api/browser/http";
import { applyPreferences } from "../state/preferences";
import { openLink } from "./link";
import { RaterPage } from "./RaterPage";

applyPreferences();

const token = location.hash.slice(1);
const link = looksLikeToken(token) ? openLink(token) : null;
// A newer link that is opened in this tab changes only the fragment.
window.addEventListener("hashchange", () => location.reload());
window.addEventListener("online", () => link?.retry());
document.addEventListener("visibilitychange", () => link?.retry());

const root = document.getElementById("root");
if (root) createRoot(root).render(<RaterPage link={link} />);

import * as Radix from "@radix-ui/react-dialog";
import { useMutation } from "@tanstack/react-query";
import { useState, type SubmitEvent } from "react";
import { isUnauthorized } from "../api/browser/http";
import { signIn, tokenIn, useSession } from "../api/browser/session";
import { LabError } from "../api/errors";
import { Button } from "../components/Button";
import { TextField } from "../components/Field";
import { Logo } from "../components/Logo";
import { Segmented } from "../components/Segmented";
import { useLanguage, useText } from "../i18n";
import { LANGUAGES, usePreferences } from "../state/preferences";

/** Covers the page for as long as there is no token. What is under it keeps its state. */
export function SignIn() {
  return useSession(({ token }) => token === null) && <TokenForm />;
}

function TokenForm() {
  const { browser, shell } = useText();
  const text = browser.signIn;
  const wasRefused = useSession((session) => session.wasRefused);
  const [typed, setTyped] = useState("");
  const [isMalformed, setMalformed] = useState(false);
  const attempt = useMutation({ mutationFn: signIn, meta: { showsError: true }, gcTime: 0 });
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const token = tokenIn(typed);
    setMalformed(token === null);
    if (token !== null) attempt.mutate(token);
  }
  const isWrong = isMalformed || isUnauthorized(attempt.error);
  return (
    <Radix.Root open>
      <Radix.Portal>
        <Radix.Content className="sign-in">
          <form onSubmit={submit}>
            <Logo size={44} />
            <Radix.Title>{text.title}</Radix.Title>
            <Radix.Description className="muted">{wasRefused ? text.again : text.text}</Radix.Description>
            <TextField
              label={text.token}
              name="token"
              type="password"
              error={isWrong ? text.wrong : attempt.error !== null && LabError.from(attempt.error).message}
              value={typed}
              onValue={setTyped}
            />
            <Button type="submit" variant="primary" disabled={typed.trim() === "" || attempt.isPending}>
              {text.action}
            </Button>
          </form>
          <Segmented
            label={shell.language}
            value={useLanguage()}
            options={LANGUAGES}
            onValue={(language) => usePreferences.setState({ language })}
          />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

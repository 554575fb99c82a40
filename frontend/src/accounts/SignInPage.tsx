import { Doorway } from "../shell/Doorway";
import { SignInForm } from "./SignInForm";

export function SignInPage({ needsSetup }: { needsSetup: boolean }) {
  if (needsSetup) {
    return (
      <Doorway title="Welcome to Movestep">
        <p>
          Nobody has an account here yet. To create the first one, open the link that is printed in
          the terminal where Movestep was started.
        </p>
        <p className="muted small">
          If you cannot find it, run <code>movestep serve</code> again. It prints a new link.
        </p>
      </Doorway>
    );
  }
  return (
    <Doorway title="Sign in">
      <SignInForm />
      <p className="muted small">
        No account yet? Ask your project’s lead for an invitation link. If you forgot your password,
        an admin can give you a reset link.
      </p>
    </Doorway>
  );
}

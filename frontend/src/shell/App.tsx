import { Route, Switch } from "wouter";

import { SignInPage } from "../accounts/SignInPage";
import { useSession } from "../api/queries";
import type { User } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Frame } from "./Frame";
import { NotFound } from "./NotFound";
import { ProjectFrame } from "./ProjectFrame";

const PROJECT_ADDRESS = /^\/projects\/(?<id>\d+)(?:\/(?<path>[^/]*).*)?$/;

/** The sign-in form stands in for any page, so the address that was wanted is never left. */
export function App() {
  return (
    <Loaded query={useSession()}>
      {({ user, needs_setup }) =>
        user ? <SignedIn key={user.id} user={user} /> : <SignInPage needsSetup={needs_setup} />
      }
    </Loaded>
  );
}

function SignedIn({ user }: { user: User }) {
  return (
    <Switch>
      <Route<{ id: string; path?: string }> path={PROJECT_ADDRESS}>
        {({ id, path = "" }) => (
          <ProjectFrame key={id} user={user} projectId={Number(id)} path={path} />
        )}
      </Route>
      <Route>
        <Frame user={user} title="Not found">
          <NotFound />
        </Frame>
      </Route>
    </Switch>
  );
}

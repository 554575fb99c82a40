import { Route, Switch } from "wouter";

import { SignInPage } from "../accounts/SignInPage";
import { useSession } from "../api/queries";
import type { User } from "../api/types";
import { Loaded } from "../components/Loaded";
import { CrashGuard } from "./CrashGuard";
import { Frame } from "./Frame";
import { lazyPage } from "./lazyPage";
import { NotFound } from "./NotFound";
import { ProjectFrame } from "./ProjectFrame";

const AccountPage = lazyPage(() => import("../accounts/AccountPage"));
const LinkPage = lazyPage(() => import("../accounts/LinkPage"));
const UsersPage = lazyPage(() => import("../accounts/UsersPage"));
const ProjectsPage = lazyPage(() => import("../projects/ProjectsPage"));

const PROJECT_ADDRESS = /^\/projects\/(?<id>\d+)(?:\/(?<path>[^/]*).*)?$/;

/** The sign-in form stands in for any page, so the address that was wanted is never left. */
export function App() {
  return (
    <Loaded query={useSession()}>
      {({ user, needs_setup }) => (
        <Switch>
          <Route path="/link/:secret">
            {({ secret }) => (
              <CrashGuard>
                <LinkPage secret={secret} user={user} />
              </CrashGuard>
            )}
          </Route>
          <Route>
            {user ? (
              <SignedIn key={user.id} user={user} />
            ) : (
              <SignInPage needsSetup={needs_setup} />
            )}
          </Route>
        </Switch>
      )}
    </Loaded>
  );
}

function SignedIn({ user }: { user: User }) {
  return (
    <Switch>
      <Route path="/">
        <Frame user={user} title="Projects">
          <ProjectsPage />
        </Frame>
      </Route>
      <Route path="/account">
        <Frame user={user} title="Account">
          <AccountPage user={user} />
        </Frame>
      </Route>
      {user.is_admin && (
        <Route path="/users">
          <Frame user={user} title="Users">
            <UsersPage user={user} />
          </Frame>
        </Route>
      )}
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

"""The Flask app. Each feature has a package, and the modules beside them are shared by all."""

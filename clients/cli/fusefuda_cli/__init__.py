"""The terminal client: a full-screen app, a line mode and a JSON mode over one `LiveRoom`."""

"""The manual. It is installed as `movesmith._manual`, so that the page can show it offline."""

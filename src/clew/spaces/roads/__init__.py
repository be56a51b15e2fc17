"""Street maps from OpenStreetMap."""
